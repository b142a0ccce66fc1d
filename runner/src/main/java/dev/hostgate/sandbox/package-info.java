/** Chooses the sandbox program that works on this machine, and prepares it for a run. */
@NullMarked
package dev.hostgate.sandbox;

import org.jspecify.annotations.NullMarked;
