package dev.hostgate.tool.javascript;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Names with aliases, of which a user may type any unambiguous start. */
final class AbbreviatedNames {
  private final NavigableMap<String, String> meanings = new TreeMap<>();

  /** Each entry is a name and its aliases, joined by {@code |}. */
  AbbreviatedNames(Iterable<String> entries) {
    for (String entry : entries) {
      List<String> names = Splitter.on('|').splitToList(entry);
      names.forEach(name -> meanings.put(name, names.get(0)));
    }
  }

  @Nullable String exactly(String word) {
    return meanings.get(word);
  }

  @Nullable String abbreviated(String word) {
    Map.Entry<String, String> first = meanings.ceilingEntry(word);
    if (first == null || !first.getKey().startsWith(word)) {
      return null;
    }
    String second = meanings.higherKey(first.getKey());
    boolean ambiguous = !first.getKey().equals(word) && second != null && second.startsWith(word);
    return ambiguous ? null : first.getValue();
  }
}
