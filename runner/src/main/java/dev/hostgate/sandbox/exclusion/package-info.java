/** Decides by their syntax which commands leave the sandbox, and which need no network filter. */
@NullMarked
package dev.hostgate.sandbox.exclusion;

import org.jspecify.annotations.NullMarked;
