/**
 * Parses bash 5.2. {@link dev.hostgate.grammar.Bash} is the one way in.
 *
 * <p>The parser differs from bash in a few ways. It always reads extglob, except that {@code !(a)}
 * at the start of a command is a negation and {@code a+()} defines a function. It expands no
 * aliases, has no POSIX mode, and accepts a little that bash rejects, such as {@code >2>f}. It
 * stops at an error inside {@code a=(…)}, where bash goes on with the next line.
 *
 * <p>It rejects three things that bash accepts: a heredoc delimiter that expands more than a name;
 * a heredoc inside {@code ((…) )}, or whose body starts inside an array or a quotation; and a
 * command in a descriptor's subscript. {@code testdata/grammar/doubtful.txt} has the texts that
 * bash reads in two ways, which the tree marks as malformed.
 */
@NullMarked
package dev.hostgate.grammar;

import org.jspecify.annotations.NullMarked;
