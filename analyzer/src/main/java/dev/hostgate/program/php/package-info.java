/** Composer. */
@NullMarked
package dev.hostgate.program.php;

import org.jspecify.annotations.NullMarked;
