/**
 * Holds a sandboxed command to the lists, connection by connection. The subpackages are the ways in
 * which connections arrive; this package judges, records and carries them.
 *
 * <p>The resolver gives a name a made-up address, and the program connects to that. The first
 * packet arrives at the tun device, where it is kept while the name is checked and the real host is
 * dialled. A failure is answered with a reset or an ICMP error. After a success, the JVM copies
 * between the two sockets. If the JVM ends, open connections fail, or fall silent on a kernel
 * without CONFIG_INET_DIAG_DESTROY.
 *
 * <p>Attempts are watched only for the notes. A datagram that is sent with {@code sendmsg} on an
 * unconnected socket is blocked like any other, but is not watched.
 */
@NullMarked
package dev.hostgate.network;

import org.jspecify.annotations.NullMarked;
