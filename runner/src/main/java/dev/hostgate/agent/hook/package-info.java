/** Answers an agent's hook before and after it uses a tool. */
@NullMarked
package dev.hostgate.agent.hook;

import org.jspecify.annotations.NullMarked;
