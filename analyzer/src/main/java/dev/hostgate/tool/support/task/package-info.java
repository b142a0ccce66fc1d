/** Reads task files within a budget, for the task runners and for {@code go generate}. */
@NullMarked
package dev.hostgate.tool.support.task;

import org.jspecify.annotations.NullMarked;
