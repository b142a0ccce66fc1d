package dev.hostgate.report;

import dev.hostgate.Verdict;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.registry.Presets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The exact flags, or the exact setting, that would allow the unlisted hosts of a verdict. */
public final class AllowAdvice {
  private final List<Verdict.Host> unlisted = new ArrayList<>();

  private AllowAdvice() {}

  /** Works out the remedy for the unlisted ones among these hosts. */
  public static AllowAdvice of(List<Verdict.Host> hosts) {
    AllowAdvice remedy = new AllowAdvice();
    for (Verdict.Host host : hosts) {
      if (host.status() == Verdict.Status.UNLISTED && isEntry(host.host())) {
        remedy.unlisted.add(host);
      }
    }
    return remedy;
  }

  /** Returns the narrowest entries that allow the hosts; none if no host is unlisted. */
  public List<String> entries() {
    return entriesFor(unlisted);
  }

  /** Returns options for a shell, such as {@code --allow a.test:443 --allow '[::1]:80'}. */
  public String flags() {
    StringJoiner flags = new StringJoiner(" ");
    for (String entry : entries()) {
      flags.add("--allow" + (entry.startsWith("-") ? "=" : " ") + Printable.shellQuote(entry));
    }
    return flags.toString();
  }

  /** Returns the entries as operands for {@code hostgate net allow} or {@code net request}. */
  public String operands() {
    StringJoiner words = new StringJoiner(" ");
    for (String entry : entries()) {
      words.add(Printable.shellQuote(entry));
    }
    return (entries().stream().anyMatch(entry -> entry.startsWith("-")) ? "-- " : "") + words;
  }

  /**
   * Returns JSON to merge into {@link PolicyContext#userSettingsFile}. It uses a preset where the
   * command goes to that preset's registry, and keeps the default preset in force if it is now.
   */
  public String setting(PolicyContext policyContext) {
    List<String> presets = new ArrayList<>();
    if (policyContext.impliesDefaultPreset()) {
      presets.add(Presets.DEFAULT);
    }
    List<Verdict.Host> rest = new ArrayList<>(unlisted);
    for (String preset : Presets.names()) {
      List<String> entries = Presets.entries(preset);
      boolean wanted = rest.stream().anyMatch(host -> host.host().equals(entries.get(0)));
      if (wanted && !preset.equals(Presets.DEFAULT) && !Presets.isCloud(preset)) {
        presets.add(preset);
        rest.removeIf(host -> entries.contains(host.host()));
      }
    }
    StringJoiner keys = new StringJoiner(", ", "{\"sandbox\": {\"network\": {", "}}}");
    if (!presets.isEmpty()) {
      keys.add(jsonList("presets", presets));
    }
    if (!rest.isEmpty()) {
      keys.add(jsonList("allowedDomains", entriesFor(rest)));
    }
    return keys.toString();
  }

  /** Returns a sentence for each preset that includes one of the hosts. */
  public List<String> presetHints() {
    return presetHints(unlisted.stream().map(Verdict.Host::host).toList());
  }

  /** Names each preset once, with the first of these hosts that it has. */
  public static List<String> presetHints(List<String> hosts) {
    Map<String, String> hints = new LinkedHashMap<>();
    for (String host : hosts) {
      String preset = Presets.ofHost(host);
      if (preset != null) {
        hints.putIfAbsent(
            preset,
            host + " is in the preset " + preset + " (sandbox.network.presets)" + warning(preset));
      }
    }
    return List.copyOf(hints.values());
  }

  private static String warning(String preset) {
    if (Presets.isCloud(preset)) {
      return ", which allows every customer of that cloud";
    }
    List<String> uploads = Presets.foreignUploadHosts(preset);
    return uploads.isEmpty()
        ? ""
        : ", which also allows " + String.join(", ", uploads) + ", where anyone can upload";
  }

  private static List<String> entriesFor(List<Verdict.Host> hosts) {
    Set<String> onAnyPort = new LinkedHashSet<>();
    for (Verdict.Host host : hosts) {
      if (host.port() == null || host.port() == 0) {
        onAnyPort.add(host.host());
      }
    }
    Set<String> entries = new LinkedHashSet<>();
    for (Verdict.Host host : hosts) {
      entries.add(onAnyPort.contains(host.host()) ? host.host() : host.endpoint());
    }
    return List.copyOf(entries);
  }

  /** Entries and preset names hold nothing that JSON would escape. */
  private static String jsonList(String key, List<String> items) {
    return "\"" + key + "\": [\"" + String.join("\", \"", items) + "\"]";
  }

  private static boolean isEntry(String host) {
    try {
      EntrySyntax.parse(host, "");
      return true;
    } catch (BadEntryException e) {
      return false;
    }
  }
}
