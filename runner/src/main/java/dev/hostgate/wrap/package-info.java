/** {@code hostgate wrap}, which runs a whole agent or other program in the sandbox. */
@NullMarked
package dev.hostgate.wrap;

import org.jspecify.annotations.NullMarked;
