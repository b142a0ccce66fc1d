/** Task, which reads a Taskfile. */
@NullMarked
package dev.hostgate.tool.tasks.taskfile;

import org.jspecify.annotations.NullMarked;
