/** Deno. */
@NullMarked
package dev.hostgate.program.deno;

import org.jspecify.annotations.NullMarked;
