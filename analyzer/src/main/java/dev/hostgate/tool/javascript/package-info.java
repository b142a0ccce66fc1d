/** Models of npm, pnpm, Yarn, Bun and Corepack. */
@NullMarked
package dev.hostgate.tool.javascript;

import org.jspecify.annotations.NullMarked;
