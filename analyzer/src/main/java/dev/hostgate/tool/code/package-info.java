/**
 * Finds the hosts of Python, JavaScript, TypeScript, Go and Ruby code by evaluating it with the
 * values that can be known. {@link dev.hostgate.tool.code.CodeReader} is the way in.
 *
 * <p>A computed host is unresolved in inline code, but only opaque in a script file. A loopback
 * address is a host only in inline code. A host from a script file earns no credential.
 *
 * <p>These are not seen: libraries that the tables lack, a host that a library chooses itself, code
 * that a framework discovers, text that is decoded or evaluated at run time, INI files, and the
 * files that a script writes.
 */
@NullMarked
package dev.hostgate.tool.code;

import org.jspecify.annotations.NullMarked;
