/** The go command. */
@NullMarked
package dev.hostgate.tool.golang;

import org.jspecify.annotations.NullMarked;
