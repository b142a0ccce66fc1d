package dev.hostgate.policy.entry;

import dev.hostgate.net.Endpoint;
import java.util.ArrayList;
import java.util.List;

/** Builds entries and destinations from their text. */
public final class EntryLists {
  private EntryLists() {}

  public static List<Entry> entries(String... texts) {
    List<Entry> entries = new ArrayList<>();
    for (String text : texts) {
      try {
        entries.add(EntrySyntax.parse(text, "test.json:1"));
      } catch (BadEntryException e) {
        throw new AssertionError(e);
      }
    }
    return entries;
  }

  public static EntryList allowing(String... texts) {
    return EntryList.allowing(entries(texts));
  }

  public static EntryList denying(String... texts) {
    return EntryList.denying(entries(texts));
  }

  public static Endpoint endpoint(String text) {
    return entries(text).get(0).endpoint();
  }
}
