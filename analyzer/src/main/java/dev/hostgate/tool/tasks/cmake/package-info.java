/**
 * CMake's downloads.
 *
 * <p>Custom commands are not seen, and neither is what a downloaded project downloads.
 */
@NullMarked
package dev.hostgate.tool.tasks.cmake;

import org.jspecify.annotations.NullMarked;
