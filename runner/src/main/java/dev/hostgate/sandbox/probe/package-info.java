/** Finds the sandbox programs, tests whether they work here, and gives the remedy if not. */
@NullMarked
package dev.hostgate.sandbox.probe;

import org.jspecify.annotations.NullMarked;
