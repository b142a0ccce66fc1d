/**
 * The resident JVM, which answers the launcher's calls without the cost of a start.
 *
 * <p>Its socket is below {@code /tmp/hostgate-UID}, which other users cannot enter and sandboxed
 * commands find empty. No variable moves that folder, so no command can prepare one that a later
 * call would believe. The unshare fallback restricts no files, and so gives no such protection. A
 * call's arguments, environment and answer are written to no file.
 *
 * <p>A server changes only the speed of a call, never its answer. So a caller with other
 * namespaces, rights or resource limits gets another server, and a call that needs its own process,
 * such as one that reads its settings from standard input, gets its own JVM.
 */
@NullMarked
package dev.hostgate.server;

import org.jspecify.annotations.NullMarked;
