/** Finds the hosts that a repository's automation contacts, and checks them against its policy. */
@NullMarked
package dev.hostgate.lint;

import org.jspecify.annotations.NullMarked;
