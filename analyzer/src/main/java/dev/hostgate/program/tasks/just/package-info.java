/** The command runner just. */
@NullMarked
package dev.hostgate.program.tasks.just;

import org.jspecify.annotations.NullMarked;
