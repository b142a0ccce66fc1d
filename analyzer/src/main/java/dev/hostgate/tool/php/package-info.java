/** The model of Composer. */
@NullMarked
package dev.hostgate.tool.php;

import org.jspecify.annotations.NullMarked;
