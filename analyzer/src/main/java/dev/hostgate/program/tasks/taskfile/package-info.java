/** Task, which reads a Taskfile. */
@NullMarked
package dev.hostgate.program.tasks.taskfile;

import org.jspecify.annotations.NullMarked;
