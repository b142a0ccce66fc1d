/** The package managers of operating systems, Homebrew and conda. */
@NullMarked
package dev.hostgate.tool.system;

import org.jspecify.annotations.NullMarked;
