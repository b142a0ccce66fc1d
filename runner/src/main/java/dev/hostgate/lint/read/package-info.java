/**
 * Finds the shell text in each kind of file, and remembers where every character came from.
 *
 * <p>What a CI service fetches by itself is not reported: {@code uses:}, orbs and the image of a
 * job. Nor are a Dockerfile's CMD, ENTRYPOINT and HEALTHCHECK, or a Compose service's {@code
 * healthcheck} and {@code dockerfile_inline}. In PowerShell, cmd and fish, a line counts if it
 * starts with a known program and means something to bash. Another line with a URL is unresolved.
 */
@NullMarked
package dev.hostgate.lint.read;

import org.jspecify.annotations.NullMarked;
