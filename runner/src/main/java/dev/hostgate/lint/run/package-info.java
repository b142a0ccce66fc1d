/** Carries out {@code hostgate lint} and {@code hostgate init}: their files and their output. */
@NullMarked
package dev.hostgate.lint.run;

import org.jspecify.annotations.NullMarked;
