/**
 * Carries a verdict out: gives a command its sandbox and its network, and explains what was
 * blocked.
 */
@NullMarked
package dev.hostgate.run;

import org.jspecify.annotations.NullMarked;
