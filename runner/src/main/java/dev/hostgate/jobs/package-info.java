/** The commands of a session that are running, and what finished ones have left running. */
@NullMarked
package dev.hostgate.jobs;

import org.jspecify.annotations.NullMarked;
