/** Models that are written as rules in the catalogue. */
@NullMarked
package dev.hostgate.tool.rules;

import org.jspecify.annotations.NullMarked;
