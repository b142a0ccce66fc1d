/** Bash's builtin commands. */
@NullMarked
package dev.hostgate.shell.builtin;

import org.jspecify.annotations.NullMarked;
