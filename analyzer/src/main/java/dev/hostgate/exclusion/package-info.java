/** Decides by their syntax which commands leave the sandbox, and which need to write nowhere. */
@NullMarked
package dev.hostgate.exclusion;

import org.jspecify.annotations.NullMarked;
