/** The models of cargo and rustup. */
@NullMarked
package dev.hostgate.tool.rust;

import org.jspecify.annotations.NullMarked;
