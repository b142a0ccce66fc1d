/** CMake's downloads. */
@NullMarked
package dev.hostgate.program.tasks.cmake;

import org.jspecify.annotations.NullMarked;
