/**
 * The abstract interpreter: walks a syntax tree with a shell state and calls the models.
 *
 * <p>The packages below are layered, and each uses only those before it: {@code words} and {@code
 * state}, {@code execution}, {@code files}, {@code expansion}, {@code builtin}, {@code
 * interpreter}. A lower layer runs nested commands through {@link
 * dev.hostgate.shell.execution.Interpreter}. What lint does differently goes through {@link
 * dev.hostgate.shell.execution.Handlers}.
 *
 * <p>Every branch counts: a condition may bound a loop, but never removes a branch. An unknown part
 * of a URL is harmless after the authority, unless it is unquoted and may split into more
 * arguments. The files on disk are believed even after opaque code, unless the command changes
 * them. Such a change may fail, so the old content counts too until {@code &&} shows that it has
 * succeeded. A program inside the project gets the model of its name, and is also opaque.
 *
 * <p>No limit depends on the clock, so a command gets the same answer on every machine.
 */
@NullMarked
package dev.hostgate.shell;

import org.jspecify.annotations.NullMarked;
