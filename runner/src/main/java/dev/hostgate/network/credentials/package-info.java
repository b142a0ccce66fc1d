/** Lends the user's credentials to a run, while the secrets stay outside its sandbox. */
@NullMarked
package dev.hostgate.network.credentials;

import org.jspecify.annotations.NullMarked;
