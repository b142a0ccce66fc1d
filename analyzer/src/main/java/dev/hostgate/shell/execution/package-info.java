/**
 * What every part of the interpreter works with: the context of one analysis, the path that one
 * command is taking, its variables, and the interfaces through which lower layers call upward.
 */
@NullMarked
package dev.hostgate.shell.execution;

import org.jspecify.annotations.NullMarked;
