/**
 * The resident JVM, which answers the launcher's calls without the cost of a start.
 *
 * <p>Its socket is below {@code /tmp/hostgate-UID}, which other users cannot enter and sandboxed
 * commands find empty. No variable moves that folder, so no command can prepare one that a later
 * call would believe. The unshare fallback restricts no files, and so gives no such protection. A
 * call's arguments, environment and answer are written to no file.
 */
@NullMarked
package dev.hostgate.server;

import org.jspecify.annotations.NullMarked;
