/** Programs that run the commands in a project's task file, and what their models share. */
@NullMarked
package dev.hostgate.tool.tasks;

import org.jspecify.annotations.NullMarked;
