/** GNU make, and the reader of Makefiles, which lint uses too. */
@NullMarked
package dev.hostgate.tool.tasks.make;

import org.jspecify.annotations.NullMarked;
