/** Describes the supported coding agents, and where each keeps its files. */
@NullMarked
package dev.hostgate.agent;

import org.jspecify.annotations.NullMarked;
