/** The command runner just. */
@NullMarked
package dev.hostgate.tool.tasks.just;

import org.jspecify.annotations.NullMarked;
