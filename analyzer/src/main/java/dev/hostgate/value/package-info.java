/**
 * Strings that are only partly known or that remember their place in a file, and ways to quote,
 * split and match them.
 */
@NullMarked
package dev.hostgate.value;

import org.jspecify.annotations.NullMarked;
