/** An ssh agent for one run, which signs only logins to the hosts that are lent to it. */
@NullMarked
package dev.hostgate.network.credentials.ssh;

import org.jspecify.annotations.NullMarked;
