/** Expands words: parameters, substitutions, arithmetic and globs. */
@NullMarked
package dev.hostgate.shell.expansion;

import org.jspecify.annotations.NullMarked;
