package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.report.NextSteps;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.SettingsLayer;
import dev.hostgate.state.SessionStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Carries out a person's grants, denies and switches. Each method returns the sentences that report
 * the change. A change that would have no effect is an error, and then nothing is written.
 */
public final class Grants {
  private static final String UNTIL = " for this session";

  private final PolicyContext policyContext;

  public Grants(PolicyContext policyContext) {
    this.policyContext = policyContext;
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

  public List<String> allow(List<String> written, GrantDuration duration)
      throws IOException, SettingsException {
    requireNotManaged();
    List<String> entries = normalised(written, true);
    for (String entry : entries) {
      requireNotDenied(entry);
    }
    String allowed = "Allowed " + String.join(", ", entries);
    if (duration != GrantDuration.SESSION) {
      return new SavedEntries(policyContext, SettingKey.ALLOWED_DOMAINS)
          .add(entries, duration, allowed);
    }
    SessionStore.change(
        policyContext.hostgatePaths(),
        now -> now.withEntries(union(now.allowed(), entries), now.denied()));
    return List.of(allowed + UNTIL + ".");
  }

  public List<String> deny(List<String> written, GrantDuration duration)
      throws IOException, SettingsException {
    List<String> entries = normalised(written, false);
    String denied = "Denied " + String.join(", ", entries);
    if (duration != GrantDuration.SESSION) {
      return new SavedEntries(policyContext, SettingKey.DENIED_DOMAINS)
          .add(entries, duration, denied);
    }
    SessionStore.change(
        policyContext.hostgatePaths(),
        now -> now.withEntries(without(now.allowed(), entries), union(now.denied(), entries)));
    return List.of(denied + UNTIL + ".");
  }

  List<String> allowOnce(SessionSettings.Once command) throws IOException, SettingsException {
    requireNotManaged();
    SessionStore.change(
        policyContext.hostgatePaths(), now -> now.withOnce(union(now.once(), List.of(command))));
    return List.of("The next run of exactly this command has the whole network.");
  }

  public List<String> switchSandbox(boolean on) throws IOException, SettingsException {
    SettingValue present = policyContext.settings().value(SettingKey.ENABLED);
    if (present.isTrue() != on && present.origin().layer().compareTo(SettingsLayer.SESSION) < 0) {
      throw new SettingsException(
          "the sandbox stays "
              + onOff(!on)
              + ", since "
              + present.origin()
              + " overrides a session");
    }
    if (!on) {
      requireNotManaged();
    }
    SessionStore.change(policyContext.hostgatePaths(), now -> now.withEnabled(on));
    String done = "The sandbox is " + onOff(on) + UNTIL + ".";
    return List.of(on ? done : done + " Commands that name a denied host are still refused.");
  }

  public List<String> switchNetwork(boolean open) throws IOException, SettingsException {
    if (open) {
      requireNotManaged();
    }
    SessionStore.change(policyContext.hostgatePaths(), now -> now.withOpen(open));
    if (open) {
      return List.of("The network is open" + UNTIL + ". Denied hosts are still refused.");
    }
    List<String> lines = new ArrayList<>(List.of("The network is restricted" + UNTIL + "."));
    for (SettingValue entry : policyContext.settings().items(SettingKey.ALLOWED_DOMAINS)) {
      if (EntrySyntax.trim(entry.text()).equals("*")) {
        lines.add("But the allowlist holds * (" + entry.origin() + "), which allows every host.");
      }
    }
    if (!policyContext.sandbox().enabled().value()) {
      lines.add("But the sandbox is off, so nothing enforces it: run 'hostgate sandbox on'.");
    }
    return lines;
  }

  /** Takes entries out of the session's grants and denies. One that starts with / is a path. */
  public List<String> forget(List<String> written) throws IOException, SettingsException {
    List<String> paths = written.stream().filter(text -> text.startsWith("/")).toList();
    List<String> entries = union(normalised(without(written, paths), false), paths);
    SessionSettings known = policyContext.settings().session();
    List<String> absent = without(entries, union(known.allowed(), known.denied()));
    absent.removeAll(union(known.allowWrite(), known.allowRead()));
    if (!absent.isEmpty()) {
      throw new SettingsException(
          "this session neither grants nor denies "
              + String.join(", ", absent)
              + "; 'hostgate status --verbose' shows where each entry comes from");
    }
    SessionStore.change(
        policyContext.hostgatePaths(),
        now ->
            now.withEntries(without(now.allowed(), entries), without(now.denied(), entries))
                .withPaths(without(now.allowWrite(), paths), without(now.allowRead(), paths)));
    return List.of("This session no longer grants or denies " + String.join(", ", entries) + ".");
  }

  public void requireNotManaged() throws SettingsException {
    SettingOrigin managed = policyContext.settings().switchedOn(SettingKey.MANAGED_DOMAINS_ONLY);
    if (managed != null) {
      throw new SettingsException(
          "only the administrator can widen the network: allowManagedDomainsOnly is set ("
              + managed
              + ")");
    }
  }

  private void requireNotDenied(String entry) throws SettingsException {
    Entry denial = policyContext.network().policy().denied().covering(parse(entry, false));
    if (denial != null) {
      throw new SettingsException(
          (entry + " cannot be allowed while " + denial + " is denied (" + denial.origin() + ")")
              + ("\nFirst lift the deny: "
                  + NextSteps.liftDeny(denial.toString(), denial.origin(), "")));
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
