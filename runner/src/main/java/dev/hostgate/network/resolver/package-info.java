/** The sandbox's own resolver, which lets a connection be judged by the name that was looked up. */
@NullMarked
package dev.hostgate.network.resolver;

import org.jspecify.annotations.NullMarked;
