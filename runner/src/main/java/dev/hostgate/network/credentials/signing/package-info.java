/** Signs a run's commits and tags outside its sandbox, with the user's own key. */
@NullMarked
package dev.hostgate.network.credentials.signing;

import org.jspecify.annotations.NullMarked;
