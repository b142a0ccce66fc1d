package dev.hostgate.status;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.run.HoldingMethod;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxRemedies;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.state.JsonBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether the sandbox works, and what it lets a command touch.
 *
 * @param holding how connections are held, or null if that was not tested
 * @param kernel the kernel's features, or null if they were not tested
 */
public record SandboxStatus(
    PolicyContext policyContext,
    SandboxCapability capability,
    @Nullable HoldingMethod holding,
    @Nullable KernelFeatures kernel) {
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

  /** Tests the sandbox afresh, whatever an earlier test has shown. */
  public static SandboxStatus probe(PolicyContext policyContext, Launcher launcher)
      throws IOException {
    Sandbox sandbox = Sandbox.probe(policyContext);
    KernelFeatures kernel = launcher.features();
    return new SandboxStatus(
        policyContext,
        sandbox.capability(),
        HoldingMethod.probe(policyContext, sandbox, launcher),
        kernel);
  }

  /** Tells whether the sandbox is wanted, and this machine has none that the settings accept. */
  public boolean isWantedButUnavailable() {
    return policyContext.sandbox().enabled().value() && !isUsable();
  }

  private boolean isUsable() {
    return capability.level() == SandboxCapability.Level.FULL
        || (capability.level() == SandboxCapability.Level.NETWORK_ONLY
            && !policyContext.sandbox().failIfUnavailable().value());
  }

  /** Returns the state of a sandbox that is enabled. */
  public String word() {
    if (!isUsable()) {
      return "UNAVAILABLE";
    }
    return capability.level() == SandboxCapability.Level.FULL ? "on" : "partial";
  }

  /** Adds the state of an enabled sandbox. Only a shortcoming gets more than one row. */
  void addTo(SummaryRows summary) {
    summary.row("Sandbox", word() + ": " + state());
    if (!capability.faults().isEmpty()) {
      summary.paragraph("", "Cause: " + capability.faults().get(0).cause() + ".", 2);
      summary.row("", "For the remedy, run: hostgate doctor");
      return;
    }
    List<String> limits = new ArrayList<>();
    if (!policyContext.sandbox().holdsConnections()) {
      limits.add("holding is off");
    } else if (holding != null && holding.kind() != HoldingMethod.Kind.TUNNEL) {
      limits.add(holding.kind() == HoldingMethod.Kind.PROXY ? "holding by proxy" : "no holding");
    }
    if (kernel != null && !kernel.supervisesFiles()) {
      limits.add("guarded files read-only");
    }
    if (!limits.isEmpty()) {
      summary.row("Limits", String.join(", ", limits) + ": see hostgate doctor");
    }
  }

  private String state() {
    return switch (capability.level()) {
      case FULL -> capability.program() + " works";
      case NETWORK_ONLY ->
          capability.program() + " sandboxes the network, but not files or sockets";
      case NONE -> "none works";
    };
  }

  void summarise(TextTable table) {
    table.row("Program", state());
    for (SandboxCapability.Fault fault : capability.faults()) {
      table.row("", "Cause: " + fault.cause() + ".");
      table.row("", "Remedy: " + fault.remedy() + ".");
    }
    if (isWantedButUnavailable()) {
      table.row(
          "",
          policyContext.sandbox().failIfUnavailable().value()
              ? "No command runs until then, since failIfUnavailable is set."
              : "Until then a command runs only if it may have the machine's network, and outside the sandbox.");
    }
    if (holding != null) {
      summarise(holding, table);
    }
  }

  private void summarise(HoldingMethod found, TextTable table) {
    if (!policyContext.sandbox().holdsConnections()) {
      table.row(
          "Holding",
          "off: an allowed command gets the machine's network",
          "(" + policyContext.sandbox().hold().origin() + ")");
      return;
    }
    table.row(
        "Holding",
        switch (found.kind()) {
          case TUNNEL -> "a tun device holds every client to the lists";
          case PROXY -> "a proxy holds the clients that use one; others have no network";
          case NONE -> "unavailable, so a command that must be held has no network";
        });
    if (found.why() != null) {
      table.row("", "Cause: " + found.why() + ".");
    }
    if (found.why() != null && found.why().contains(SandboxRemedies.TUN_DEVICE)) {
      table.row("", "Remedy: " + SandboxRemedies.TUN + ".");
    }
  }

  /**
   * Returns a sentence for each setting that stops every command, or that is ignored because of a
   * symbolic link.
   */
  List<String> obstacles() {
    List<String> sentences = new ArrayList<>();
    if (restrictsFiles()) {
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

  boolean restrictsFiles() {
    return policyContext.sandbox().enabled().value()
        && capability.level() == SandboxCapability.Level.FULL;
  }

  String text() {
    StringBuilder out = new StringBuilder();
    if (!restrictsFiles()) {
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
    List<JsonBuilder> faults = new ArrayList<>();
    for (SandboxCapability.Fault fault : capability.faults()) {
      faults.add(
          new JsonBuilder()
              .with("program", fault.program())
              .with("cause", fault.cause())
              .with("remedy", fault.remedy()));
    }
    status.with(
        "sandbox",
        new JsonBuilder()
            .with("available", isUsable())
            .with("level", capability.level().name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .with("program", capability.program())
            .with("faults", faults));
    if (holding != null) {
      status.with(
          "holding",
          new JsonBuilder().with("way", holding.kind().label()).with("cause", holding.why()));
    }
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
    if (!restrictsFiles() || kernel == null || !kernel.supervisesFiles()) {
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
        restrictsFiles() ? Sandbox.defaultPolicy(policyContext).paths() : List.<PathRule>of()) {
      String kind =
          switch (rule.access()) {
            case WRITABLE, INBOX -> "writable";
            case CACHE -> "cache";
            case NOT_WRITABLE, READ_ONLY, READ_ONLY_FILE, READ_ONLY_OR_ABSENT -> "protected";
            case NO_HOOKS, NO_HOOKS_OR_CONFIG, GUARDED -> "protected";
            case HIDDEN, UNREADABLE, SEALED, REPLACED -> "hidden";
            case READABLE, WINDOW -> "readable";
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
