/** Strings that are only partly known, and shell patterns. */
@NullMarked
package dev.hostgate.value;

import org.jspecify.annotations.NullMarked;
