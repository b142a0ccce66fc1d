/** A file of automation, and the shell texts that have been found in it. */
@NullMarked
package dev.hostgate.lint.source;

import org.jspecify.annotations.NullMarked;
