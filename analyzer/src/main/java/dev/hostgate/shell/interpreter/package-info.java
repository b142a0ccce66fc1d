/** Walks the syntax tree and follows every way that a command may go. */
@NullMarked
package dev.hostgate.shell.interpreter;

import org.jspecify.annotations.NullMarked;
