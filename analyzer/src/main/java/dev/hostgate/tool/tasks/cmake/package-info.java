/** CMake's downloads. */
@NullMarked
package dev.hostgate.tool.tasks.cmake;

import org.jspecify.annotations.NullMarked;
