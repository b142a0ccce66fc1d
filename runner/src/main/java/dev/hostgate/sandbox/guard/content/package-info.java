/** Judges a change to a guarded file by its content. Nothing here touches the disk. */
@NullMarked
package dev.hostgate.sandbox.guard.content;

import org.jspecify.annotations.NullMarked;
