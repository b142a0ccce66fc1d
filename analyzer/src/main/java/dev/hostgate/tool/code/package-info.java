/**
 * Finds the hosts of Python, JavaScript, TypeScript, Go and Ruby code by evaluating it with the
 * values that can be known. {@link dev.hostgate.tool.code.CodeReader} is the way in.
 */
@NullMarked
package dev.hostgate.tool.code;

import org.jspecify.annotations.NullMarked;
