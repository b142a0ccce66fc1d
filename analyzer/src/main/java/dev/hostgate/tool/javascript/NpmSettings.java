package dev.hostgate.tool.javascript;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A package manager's settings, under npm's names whichever tool they come from. Layers are added
 * strongest first, and each value says where it is {@link PartialString#from}.
 */
final class NpmSettings {
  private final Map<String, PartialString> values = new HashMap<>();
  private final Map<String, List<PartialString>> alternatives = new HashMap<>();
  private final NoptArguments arguments;

  NpmSettings(NoptArguments arguments) {
    this.arguments = arguments;
    arguments.forEach(
        (name, value) -> {
          // pnpm takes any setting as --config.name.
          String key = name.startsWith("config.") ? name.substring("config.".length()) : name;
          setIfAbsent(key, value.from("--" + name));
        });
  }

  /** Sets a key, unless a stronger layer has. */
  void setIfAbsent(String key, PartialString value) {
    // npm warns about a registry that is no URL, and goes on to the next layer.
    if (!key.equals("registry") || !value.isKnown() || value.contains(":/")) {
      values.putIfAbsent(key, value);
    }
  }

  /** Offline mode only means "answer from the cache", which not every request can be. */
  void bypassCache() {
    values.put("offline", PartialString.of("false"));
  }

  /** Adds a value that only some versions of the tool obey. An option overrides it in all. */
  void addAlternative(String key, PartialString value) {
    if (arguments.value(key) == null && !value.is("null")) {
      alternatives.computeIfAbsent(key, name -> new ArrayList<>()).add(value);
    }
  }

  /** Returns the settings in variables such as {@code npm_config_https_proxy}, in either case. */
  static Map<String, PartialString> inEnvironment(ToolCall call, String prefix) {
    Map<String, PartialString> found = new HashMap<>();
    Set<String> names = new TreeSet<>();
    // Asked for by name, since an environment that is not known lists nothing.
    names.add(prefix + "registry");
    for (String name : call.envNames()) {
      if (name.regionMatches(true, 0, prefix, 0, prefix.length())) {
        names.add(name);
      }
    }
    for (String name : names) {
      PartialString value = call.firstEnv(name);
      String key = Ascii.toLowerCase(name.substring(prefix.length())).replace('_', '-');
      // Of two spellings the later in the environment wins, and that order is not known.
      if (value != null && (value.equals(found.getOrDefault(key, value)) || call.either())) {
        found.put(key, value.from("$" + name));
      }
    }
    return found;
  }

  @Nullable PartialString get(String key) {
    PartialString value = values.get(key);
    return value == null || value.isEmpty() || value.is("null") ? null : value;
  }

  /** Returns every value that a key may have, with {@code fallback} if no version sets it. */
  List<PartialString> candidates(String key, List<PartialString> fallback) {
    PartialString value = get(key);
    List<PartialString> all = new ArrayList<>(value == null ? fallback : List.of(value));
    all.addAll(alternatives.getOrDefault(key, List.of()));
    return all;
  }

  /** Returns the keys that any version sets. */
  Set<String> keys() {
    return Sets.union(values.keySet(), alternatives.keySet());
  }

  boolean is(String key, String word) {
    PartialString value = values.get(key);
    return value != null && value.is(word);
  }

  boolean isOn(String key) {
    return is(key, "true") || is(key, "1");
  }

  boolean isOff(String key) {
    return is(key, "false") || is(key, "0");
  }

  boolean isGlobal() {
    return isOn("global") || is("location", "global");
  }

  NoptArguments arguments() {
    return arguments;
  }
}
