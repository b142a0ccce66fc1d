package dev.hostgate.status;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.state.JsonBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The paths, sockets and variables that the sandbox gives a command or keeps from it.
 *
 * @param restrictsFiles whether the full sandbox is in use
 * @param supervisesFiles whether the launcher can judge each write to a guarded file
 */
record AccessStatus(PolicyContext policyContext, boolean restrictsFiles, boolean supervisesFiles) {
  /** The lists of the settings that are shown as written, by their names in JSON. */
  private enum ListSetting {
    ALLOW_WRITE(SettingKey.ALLOW_WRITE, "allowWrite", "filesystem.allowWrite"),
    DENY_WRITE(SettingKey.DENY_WRITE, "denyWrite", "filesystem.denyWrite"),
    ALLOW_READ(SettingKey.ALLOW_READ, "allowRead", "filesystem.allowRead"),
    DENY_READ(SettingKey.DENY_READ, "denyRead", "filesystem.denyRead"),
    EXCLUDED(SettingKey.EXCLUDED_COMMANDS, "excludedCommands", "Commands that leave the sandbox"),
    SOCKETS(SettingKey.ALLOW_UNIX_SOCKETS, "allowUnixSockets", "Unix sockets within reach"),
    PASSED(SettingKey.PASS, "passedVariables", "Variables passed on purpose");

    private final SettingKey key;
    private final String member;
    private final String heading;

    ListSetting(SettingKey key, String member, String heading) {
      this.key = key;
      this.member = member;
      this.heading = heading;
    }
  }

  /**
   * Returns a sentence for each setting that stops every command, or that is ignored because of a
   * symbolic link.
   */
  List<String> obstacles() {
    List<String> sentences = new ArrayList<>();
    if (restrictsFiles) {
      CommandContext commandContext = CommandContext.inside(policyContext);
      MaskedWorkspace view = commandContext.view();
      SandboxPolicyBuilder policyBuilder = new SandboxPolicyBuilder(policyContext, commandContext);
      for (String fault : policyBuilder.faults()) {
        sentences.add("no command runs, since a setting cannot be enforced: " + fault);
      }
      sentences.addAll(
          new PathPermissions(
                  policyBuilder.build(false).paths(), policyContext.hostgatePaths().home())
              .warnings());
      sentences.addAll(view.warnings());
    }
    return sentences;
  }

  String text() {
    StringBuilder out = new StringBuilder();
    if (!restrictsFiles) {
      out.append("\nNo path is protected or hidden: that needs the full sandbox, switched on.\n");
    }
    for (Map.Entry<String, List<PathRule>> group : pathsWithGuarded().entrySet()) {
      String kind = group.getKey();
      String heading = kind.substring(0, 1).toUpperCase(Locale.ROOT) + kind.substring(1);
      out.append(byReason(group.getValue()).section(heading + " paths"));
    }
    for (ListSetting list : ListSetting.values()) {
      TextTable table = new TextTable();
      for (SourcedValue item : items(list.key)) {
        table.row(String.valueOf(item.value()), item.place());
      }
      out.append(table.section(list.heading));
    }
    TextTable removed = new TextTable();
    for (String name : removedVariables()) {
      removed.row(name);
    }
    return out + removed.section("Variables removed from this environment");
  }

  /** Groups the paths by the reason for their rule, since there are dozens of built-in rules. */
  private TextTable byReason(List<PathRule> rules) {
    Map<String, Set<String>> groups = new LinkedHashMap<>();
    String home = policyContext.hostgatePaths().home() + "/";
    for (PathRule rule : rules) {
      String path = rule.path().toString();
      String shown = path.startsWith(home) ? "~/" + path.substring(home.length()) : path;
      groups.computeIfAbsent(rule.why(), why -> new LinkedHashSet<>()).add(shown);
    }
    TextTable table = new TextTable();
    for (Map.Entry<String, Set<String>> group : groups.entrySet()) {
      StringBuilder line = new StringBuilder(group.getKey() + ":");
      for (String path : group.getValue()) {
        if (line.length() + path.length() > 96) {
          table.row(line.toString());
          line.setLength(0);
        }
        line.append("  ").append(path);
      }
      table.row(line.toString());
    }
    return table;
  }

  void addTo(JsonBuilder status) {
    JsonBuilder paths = new JsonBuilder();
    for (Map.Entry<String, List<PathRule>> group : paths().entrySet()) {
      List<JsonBuilder> rules = new ArrayList<>();
      for (PathRule rule : group.getValue()) {
        rules.add(new JsonBuilder().with("path", rule.path()).with("why", rule.why()));
      }
      paths.with(group.getKey(), rules);
    }
    status.with("paths", paths);
    for (ListSetting list : ListSetting.values()) {
      status.with(list.member, SourcedValue.json(items(list.key)));
    }
    status.with("removedVariables", removedVariables());
  }

  /** Returns the groups of the JSON, but with the paths that are judged by content on their own. */
  private Map<String, List<PathRule>> pathsWithGuarded() {
    Map<String, List<PathRule>> groups = paths();
    if (!restrictsFiles || !supervisesFiles) {
      return groups;
    }
    // Another rule, such as an entry of denyWrite, may keep the path read-only all the same.
    PathPermissions judged =
        new PathPermissions(
            Sandbox.defaultPolicy(policyContext).paths(),
            policyContext.hostgatePaths().home(),
            true);
    Map<String, List<PathRule>> shown = new LinkedHashMap<>();
    groups.forEach(
        (kind, rules) -> {
          if (kind.equals("protected")) {
            List<PathRule> guarded =
                rules.stream()
                    .filter(rule -> rule.guard() != null && judged.canWrite(rule.path()))
                    .toList();
            rules.removeAll(guarded);
            shown.put("guarded", guarded);
          }
          shown.put(kind, rules);
        });
    return shown;
  }

  private Map<String, List<PathRule>> paths() {
    Map<String, List<PathRule>> groups = new LinkedHashMap<>();
    for (String kind : List.of("writable", "cache", "protected", "hidden", "readable")) {
      groups.put(kind, new ArrayList<>());
    }
    for (PathRule rule :
        restrictsFiles ? Sandbox.defaultPolicy(policyContext).paths() : List.<PathRule>of()) {
      String kind =
          switch (rule.access()) {
            case WRITABLE, ALWAYS_WRITABLE -> "writable";
            case CACHE -> "cache";
            case NOT_WRITABLE, READ_ONLY, READ_ONLY_FILE, READ_ONLY_OR_ABSENT -> "protected";
            case NO_HOOKS, NO_HOOKS_OR_CONFIG, GUARDED -> "protected";
            case HIDDEN, UNREADABLE, SEALED, REPLACED -> "hidden";
            case READABLE, ALWAYS_READABLE -> "readable";
          };
      groups.computeIfAbsent(kind, none -> new ArrayList<>()).add(rule);
    }
    return groups;
  }

  private List<String> removedVariables() {
    return List.copyOf(CommandContext.inside(policyContext).view().commandEnvironment().removed());
  }

  private List<SourcedValue> items(SettingKey key) {
    List<SourcedValue> items = new ArrayList<>();
    for (SettingValue item : policyContext.settings().items(key)) {
      items.add(new SourcedValue(item.text().strip(), item.origin()));
    }
    return items;
  }
}
