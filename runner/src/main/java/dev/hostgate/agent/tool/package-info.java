/** Applies the sandbox's policy to an agent's tools other than its shell. */
@NullMarked
package dev.hostgate.agent.tool;

import org.jspecify.annotations.NullMarked;
