/** {@code hostgate wrap}: a whole agent, or any program, in the sandbox. */
@NullMarked
package dev.hostgate.wrap;

import org.jspecify.annotations.NullMarked;
