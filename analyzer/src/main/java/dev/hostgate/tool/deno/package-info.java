/** The model of Deno. */
@NullMarked
package dev.hostgate.tool.deno;

import org.jspecify.annotations.NullMarked;
