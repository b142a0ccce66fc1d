/** Finds the credentials that the user already has, and decides which of them a run gets. */
@NullMarked
package dev.hostgate.network.credentials.source;

import org.jspecify.annotations.NullMarked;
