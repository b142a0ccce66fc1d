/** Puts hostgate's hooks into an agent's files, lists them and takes them out again. */
@NullMarked
package dev.hostgate.agent.install;

import org.jspecify.annotations.NullMarked;
