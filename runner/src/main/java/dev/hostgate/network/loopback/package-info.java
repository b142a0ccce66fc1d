/** Ports that lead between the sandbox's loopback and the machine's. */
@NullMarked
package dev.hostgate.network.loopback;

import org.jspecify.annotations.NullMarked;
