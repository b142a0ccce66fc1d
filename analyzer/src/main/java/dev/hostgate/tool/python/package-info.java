/** Models of pip, uv, Poetry and the other Python packaging tools. */
@NullMarked
package dev.hostgate.tool.python;

import org.jspecify.annotations.NullMarked;
