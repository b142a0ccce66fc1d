package dev.hostgate.lint;

import dev.hostgate.SettingsException;
import dev.hostgate.net.Endpoint;
import dev.hostgate.registry.Presets;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsDraft;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a settings file needs beside its present entries to allow some findings' hosts. */
public record SettingsAdditions(List<String> presets, List<String> allowedDomains) {
  /** {@code impliesDefault} says that a list of the file's own would end the preset "default". */
  public static SettingsAdditions of(List<LintFinding> findings, boolean impliesDefault) {
    Set<Endpoint> hosts = new LinkedHashSet<>();
    for (LintFinding finding : findings) {
      if (finding.rule() == LintRule.UNLISTED_HOST && finding.endpoint() != null) {
        hosts.add(finding.endpoint());
      }
    }
    return covering(hosts, impliesDefault);
  }

  /** Returns the additions that allow these hosts. */
  public static SettingsAdditions covering(Set<Endpoint> hosts, boolean impliesDefault) {
    AllowlistSuggestion lists = AllowlistSuggestion.covering(hosts);
    List<String> presets = new ArrayList<>(lists.presets());
    if (impliesDefault) {
      presets.add(0, Presets.DEFAULT);
    }
    return new SettingsAdditions(presets, lists.allowedDomains());
  }

  /** Returns the additions under which a report has no unlisted host that is more than a guess. */
  public static SettingsAdditions passing(LintReport report, boolean impliesDefault) {
    return of(report.findings().stream().filter(each -> !each.guessed()).toList(), impliesDefault);
  }

  public SettingsDraft addTo(SettingsDraft file) throws SettingsException {
    return file.adding(SettingKey.PRESETS, presets)
        .adding(SettingKey.ALLOWED_DOMAINS, allowedDomains);
  }

  /** Returns the additions as members of {@code network}. No entry needs escaping. */
  public String line() {
    List<String> members = new ArrayList<>();
    if (!presets.isEmpty()) {
      members.add("\"presets\": " + list(presets));
    }
    if (!allowedDomains.isEmpty()) {
      members.add("\"allowedDomains\": " + list(allowedDomains));
    }
    return String.join(", ", members);
  }

  /** Returns the hosts that take anyone's uploads, and that a preset's name does not tell of. */
  public List<String> uploadHosts() {
    return presets.stream()
        .filter(name -> !name.equals(Presets.DEFAULT))
        .flatMap(name -> Presets.foreignUploadHosts(name).stream())
        .distinct()
        .toList();
  }

  private static String list(List<String> entries) {
    return entries.stream().collect(Collectors.joining("\", \"", "[\"", "\"]"));
  }
}
