/** The variables and files that a command is not given, and what it sees in their place. */
@NullMarked
package dev.hostgate.redaction;

import org.jspecify.annotations.NullMarked;
