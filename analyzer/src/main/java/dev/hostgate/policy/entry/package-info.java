/** The entries of the allow and deny lists: their syntax, and how they match a host. */
@NullMarked
package dev.hostgate.policy.entry;

import org.jspecify.annotations.NullMarked;
