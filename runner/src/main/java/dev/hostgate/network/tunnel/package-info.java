/** The tun device, through which any client's packets reach hostgate with no proxy setting. */
@NullMarked
package dev.hostgate.network.tunnel;

import org.jspecify.annotations.NullMarked;
