package dev.hostgate.policy.entry;

import org.jspecify.annotations.Nullable;

/**
 * What the rules need to know of the settings.
 *
 * @param openedBy what switched the network open, or null if it is restricted
 * @param strictBy where {@code strict} was set, or null if it is not
 */
public record NetworkPolicy(
    EntryList allowed, EntryList denied, @Nullable String openedBy, @Nullable String strictBy) {

  /** Tells whether every host that is not denied may be contacted. */
  public boolean isOpen() {
    return openedBy != null || allowed.star() != null;
  }
}
