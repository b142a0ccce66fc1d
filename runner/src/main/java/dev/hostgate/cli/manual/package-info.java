/** Writes the man pages and the shell completion when the archive is built. */
@NullMarked
package dev.hostgate.cli.manual;

import org.jspecify.annotations.NullMarked;
