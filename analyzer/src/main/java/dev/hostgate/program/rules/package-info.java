/** Models that are written as rules in the catalogue. */
@NullMarked
package dev.hostgate.program.rules;

import org.jspecify.annotations.NullMarked;
