/** Judges a command's changes to guarded files, and holds those that would run code outside. */
@NullMarked
package dev.hostgate.sandbox.guard;

import org.jspecify.annotations.NullMarked;
