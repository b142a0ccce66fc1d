/** The values that a script in Python, JavaScript, Go or Ruby computes. */
@NullMarked
package dev.hostgate.tool.code.value;

import org.jspecify.annotations.NullMarked;
