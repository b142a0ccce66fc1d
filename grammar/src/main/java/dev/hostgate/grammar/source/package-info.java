/**
 * The text being parsed, positions in it, and the limits of one parse. Only the parser uses this
 * package.
 */
@NullMarked
package dev.hostgate.grammar.source;

import org.jspecify.annotations.NullMarked;
