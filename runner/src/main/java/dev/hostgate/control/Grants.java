package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.policy.BadEntryException;
import dev.hostgate.policy.Entry;
import dev.hostgate.policy.EntrySyntax;
import dev.hostgate.settings.Key;
import dev.hostgate.settings.Layer;
import dev.hostgate.settings.Origin;
import dev.hostgate.settings.Session;
import dev.hostgate.settings.Value;
import dev.hostgate.state.Sessions;
import dev.hostgate.status.Advice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Carries out what a person decides. Each method returns the sentences that report the change. A
 * change that could have no effect is an error, and then nothing is written.
 */
public final class Grants {
  private static final String UNTIL = " for this session";

  private final Gatekeeper gate;

  public Grants(Gatekeeper gate) {
    this.gate = gate;
  }

  /** Tells whether an answer in lower case is one of the words, or the first letter of one. */
  public static boolean isOneOf(String answer, String... words) {
    for (String word : words) {
      if (answer.equals(word) || answer.equals(word.substring(0, 1))) {
        return true;
      }
    }
    return false;
  }

  public List<String> allow(List<String> written, Term term) throws IOException, SettingsException {
    requireUnmanaged();
    List<String> entries = normalised(written, true);
    for (String entry : entries) {
      requireUndenied(entry);
    }
    String allowed = "Allowed " + String.join(", ", entries);
    if (term != Term.SESSION) {
      return new LastingEntries(gate, Key.ALLOWED_DOMAINS).add(entries, term, allowed);
    }
    Sessions.change(
        gate.places(), now -> now.withEntries(union(now.allowed(), entries), now.denied()));
    return List.of(allowed + UNTIL + ".");
  }

  public List<String> deny(List<String> written, Term term) throws IOException, SettingsException {
    List<String> entries = normalised(written, false);
    String denied = "Denied " + String.join(", ", entries);
    if (term != Term.SESSION) {
      return new LastingEntries(gate, Key.DENIED_DOMAINS).add(entries, term, denied);
    }
    Sessions.change(
        gate.places(),
        now -> now.withEntries(without(now.allowed(), entries), union(now.denied(), entries)));
    return List.of(denied + UNTIL + ".");
  }

  List<String> allowOnce(Session.Once command) throws IOException, SettingsException {
    requireUnmanaged();
    Sessions.change(gate.places(), now -> now.withOnce(union(now.once(), List.of(command))));
    return List.of("The next run of exactly this command has the whole network.");
  }

  List<String> switchSandbox(boolean on) throws IOException, SettingsException {
    Value present = gate.settings().value(Key.ENABLED);
    if (present.isTrue() != on && present.origin().layer().compareTo(Layer.SESSION) < 0) {
      throw new SettingsException(
          "the sandbox stays "
              + onOff(!on)
              + ", since "
              + present.origin()
              + " overrides a session");
    }
    if (!on) {
      requireUnmanaged();
    }
    Sessions.change(gate.places(), now -> now.withEnabled(on));
    String done = "The sandbox is " + onOff(on) + UNTIL + ".";
    return List.of(on ? done : done + " Commands that name a denied host are still refused.");
  }

  List<String> switchNetwork(boolean open) throws IOException, SettingsException {
    if (open) {
      requireUnmanaged();
    }
    Sessions.change(gate.places(), now -> now.withOpen(open));
    if (open) {
      return List.of("The network is open" + UNTIL + ". Denied hosts are still refused.");
    }
    List<String> lines = new ArrayList<>(List.of("The network is restricted" + UNTIL + "."));
    for (Value entry : gate.settings().items(Key.ALLOWED_DOMAINS)) {
      if (EntrySyntax.trim(entry.text()).equals("*")) {
        lines.add("But the allowlist holds * (" + entry.origin() + "), which allows every host.");
      }
    }
    if (!gate.sandbox().enabled().value()) {
      lines.add("But the sandbox is off, so nothing enforces it: run 'hostgate sandbox on'.");
    }
    return lines;
  }

  /** Takes entries out of the session's grants and denies. One that starts with / is a path. */
  List<String> forget(List<String> written) throws IOException, SettingsException {
    List<String> paths = written.stream().filter(text -> text.startsWith("/")).toList();
    List<String> entries = union(normalised(without(written, paths), false), paths);
    Session known = gate.settings().session();
    List<String> absent = without(entries, union(known.allowed(), known.denied()));
    absent.removeAll(union(known.allowWrite(), known.allowRead()));
    if (!absent.isEmpty()) {
      throw new SettingsException(
          "this session neither grants nor denies "
              + String.join(", ", absent)
              + "; 'hostgate status --verbose' shows where each entry comes from");
    }
    Sessions.change(
        gate.places(),
        now ->
            now.withEntries(without(now.allowed(), entries), without(now.denied(), entries))
                .withPaths(without(now.allowWrite(), paths), without(now.allowRead(), paths)));
    return List.of("This session no longer grants or denies " + String.join(", ", entries) + ".");
  }

  void requireUnmanaged() throws SettingsException {
    Origin managed = gate.settings().switchedOn(Key.MANAGED_DOMAINS_ONLY);
    if (managed != null) {
      throw new SettingsException(
          "only the administrator can widen the network: allowManagedDomainsOnly is set ("
              + managed
              + ")");
    }
  }

  private void requireUndenied(String entry) throws SettingsException {
    Entry denial = gate.network().policy().denied().covering(parse(entry, false));
    if (denial != null) {
      throw new SettingsException(
          (entry + " cannot be allowed while " + denial + " is denied (" + denial.origin() + ")")
              + ("\nFirst lift the deny: " + Advice.lift(denial.toString(), denial.origin(), "")));
    }
  }

  private static List<String> normalised(List<String> written, boolean allowing)
      throws SettingsException {
    Set<String> entries = new LinkedHashSet<>();
    for (String text : written) {
      entries.add(parse(text, allowing).toString());
    }
    return List.copyOf(entries);
  }

  private static Entry parse(String text, boolean allowing) throws SettingsException {
    try {
      return allowing ? EntrySyntax.parseAllowed(text, "") : EntrySyntax.parse(text, "");
    } catch (BadEntryException e) {
      throw new SettingsException(String.valueOf(e.getMessage()), e);
    }
  }

  static <T> List<T> union(List<T> old, List<T> added) {
    Set<T> all = new LinkedHashSet<>(old);
    all.addAll(added);
    return List.copyOf(all);
  }

  private static List<String> without(List<String> old, List<String> removed) {
    List<String> rest = new ArrayList<>(old);
    rest.removeAll(removed);
    return rest;
  }

  private static String onOff(boolean on) {
    return on ? "on" : "off";
  }
}
