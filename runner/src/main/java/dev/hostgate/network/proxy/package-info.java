/**
 * The HTTP and SOCKS proxy. It holds a command where there is no tun device, and serves the clients
 * that the caller's environment sends to a company's proxy.
 */
@NullMarked
package dev.hostgate.network.proxy;

import org.jspecify.annotations.NullMarked;
