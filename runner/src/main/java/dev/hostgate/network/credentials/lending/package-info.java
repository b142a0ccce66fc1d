/** Puts together all that one run is lent: HTTP credentials, ssh keys and signing. */
@NullMarked
package dev.hostgate.network.credentials.lending;

import org.jspecify.annotations.NullMarked;
