/** Reads and edits git's index. */
@NullMarked
package dev.hostgate.sandbox.guard.index;

import org.jspecify.annotations.NullMarked;
