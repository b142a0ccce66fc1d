/** The rules that turn the findings of a command into a verdict. */
@NullMarked
package dev.hostgate.policy;

import org.jspecify.annotations.NullMarked;
