package dev.hostgate.status;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.hostgate.agent.install.HookInventory;
import dev.hostgate.jobs.Jobs;
import dev.hostgate.jobs.RunRecord;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.probe.AgentSandbox;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.Settings;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.UnsandboxedSessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the parts of the status together, as text or as JSON. */
public final class StatusReport {
  /** The single-valued settings that already have a row at the top, or that need none. */
  private static final Set<SettingKey> SHOWN_ELSEWHERE =
      Set.of(
          SettingKey.VERSION,
          SettingKey.ENABLED,
          SettingKey.MODE,
          SettingKey.SIGNING,
          SettingKey.OPEN);

  private final PolicyContext policyContext;
  private final @Nullable SandboxStatus sandboxStatus;
  private final NetworkStatus network;
  private final DecisionHistory history;
  private final Jobs jobs;
  private final GuardStatus guard;
  private final HookInventory hooks;

  /** {@code sandboxStatus} is null if only the network is of interest. */
  public StatusReport(PolicyContext policyContext, @Nullable SandboxStatus sandboxStatus)
      throws IOException {
    this.policyContext = policyContext;
    this.sandboxStatus = sandboxStatus;
    network = new NetworkStatus(policyContext);
    history = new DecisionHistory(policyContext);
    jobs = Jobs.of(policyContext.hostgatePaths());
    hooks =
        new HookInventory(policyContext.hostgatePaths(), policyContext.workspace().environment());
    guard =
        new GuardStatus(
            policyContext.hostgatePaths(),
            sandboxStatus != null && sandboxStatus.restrictsFiles()
                ? sandboxStatus.kernel()
                : null);
  }

  /**
   * Tells whether the call comes from inside hostgate's sandbox. An agent's own sandbox also makes
   * the runtime folder read-only.
   */
  public static boolean isFromInside(PolicyContext policyContext) {
    return InsideSandbox.isInside()
        && AgentSandbox.around(policyContext.workspace().environment()) == null;
  }

  /** Returns what fits one screen. Each part adds a bounded number of rows. */
  public String summary() throws IOException {
    SummaryRows summary = new SummaryRows();
    addState(summary);
    network.addTo(summary);
    summary.list("Agents", hooks.labels(), 1);
    summary.list("Lent", new LendingStatus(policyContext).brief(), 1);
    summary.list("Jobs", Lists.transform(jobs.all(), StatusReport::describe), 1);
    addReviews(summary);
    addNotes(summary);
    return summary.render()
        + history.summary()
        + "\nhostgate status --verbose shows paths, settings and where each comes from.\n";
  }

  private static String describe(RunRecord job) {
    return job.id()
        + (job.ports().isEmpty() ? "" : " on port " + Joiner.on(" and ").join(job.ports()));
  }

  private void addState(SummaryRows summary) {
    if (!policyContext.sandbox().enabled().value()) {
      summary.row("Sandbox", "off (" + single(SettingKey.ENABLED).place() + ")");
    } else if (sandboxStatus == null) {
      summary.row("Sandbox", "on");
    } else {
      sandboxStatus.addTo(summary);
    }
    summary.row("Project", policyContext.hostgatePaths().project().toString());
    if (policyContext.hostgatePaths().session().startsWith(HostgatePaths.NAMED_SESSION)) {
      summary.row("Session", policyContext.hostgatePaths().session());
    }
  }

  private void addReviews(SummaryRows summary) {
    List<String> waiting = new ArrayList<>();
    if (network.requests() > 0) {
      waiting.add(SummaryRows.count(network.requests(), "request"));
    }
    List<String> files = guard.heldFiles();
    if (!files.isEmpty()) {
      waiting.add(SummaryRows.count(files.size(), "held change"));
    }
    summary.row(
        "Review",
        waiting.isEmpty() ? "nothing waits" : String.join(" and ", waiting) + ": hostgate review");
    summary.list("", files, 1);
  }

  private void addNotes(SummaryRows summary) {
    List<String> notes = notes();
    String project = policyContext.hostgatePaths().project() + "/";
    ignored()
        .forEach(
            item ->
                notes.add(
                    item.message()
                        .substring(item.message().startsWith(project) ? project.length() : 0)));
    if (!notes.isEmpty()) {
      String more = notes.size() == 1 ? "" : "(1 of " + notes.size() + ") ";
      summary.paragraph("Note", more + notes.get(0), 2);
    }
  }

  /** Returns the full report. */
  public String text() throws IOException {
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    SourcedValue enabled = single(SettingKey.ENABLED);
    TextTable top = new TextTable();
    boolean on = policyContext.sandbox().enabled().value();
    top.row("Sandbox", on ? "on" : "off", "(" + enabled.place() + ")");
    if (sandboxStatus != null) {
      sandboxStatus.summarise(top);
      guard.summarise(top);
    }
    network.summarise(top);
    List<String> lent = new LendingStatus(policyContext).brief();
    if (!lent.isEmpty()) {
      top.row("Lent", String.join(", ", lent));
    }
    top.row("Project", hostgatePaths.project().toString());
    if (hostgatePaths.session().startsWith(HostgatePaths.NAMED_SESSION)) {
      top.row("Session", hostgatePaths.session());
    }
    if (sandboxStatus != null && !hooks.labels().isEmpty()) {
      top.row("Agents", String.join(", ", hooks.labels()));
    }
    for (String note : notes()) {
      top.row("Note", note);
    }
    TextTable ignored = new TextTable();
    for (Settings.Ignored item : ignored()) {
      ignored.row(item.message());
    }
    TextTable running = new TextTable();
    jobs.rows().forEach(row -> running.row(row.toArray(String[]::new)));
    TextTable denials = new TextTable();
    for (LogEntry entry : history.denials()) {
      history.addTo(denials, entry);
    }
    return top.render("")
        + network.text()
        + (sandboxStatus == null
            ? ""
            : sandboxStatus.access().text() + new WrapStatus(policyContext).text() + settingsText())
        + ignored.section("Ignored")
        + running.section("Jobs")
        + guard.text()
        + denials.section("Recent denials");
  }

  private String settingsText() {
    TextTable values = new TextTable();
    for (SettingKey key : singleKeys()) {
      SourcedValue value = single(key);
      values.row(name(key), String.valueOf(value.value()), value.place());
    }
    TextTable files = new TextTable();
    for (Settings.Source source : policyContext.settings().files()) {
      files.row(source.layer().label(), source.file().toString());
    }
    return values.section("Other settings") + files.section("Settings files");
  }

  public JsonBuilder json() throws IOException {
    JsonBuilder json =
        JsonBuilder.versioned()
            .with("project", policyContext.hostgatePaths().project())
            .with("session", policyContext.hostgatePaths().session())
            .with("enabled", single(SettingKey.ENABLED).json())
            .with("network", network.json());
    if (sandboxStatus != null) {
      sandboxStatus.addTo(json);
      JsonBuilder values = new JsonBuilder();
      for (SettingKey key : singleKeys()) {
        values.with(name(key), single(key).json());
      }
      json.with("settings", values).with("wrap", new WrapStatus(policyContext).json());
    }
    guard.addTo(json);
    json.with("jobs", jobs.json()).with("hooks", hooks.json());
    json.with("credentials", new LendingStatus(policyContext).json());
    List<JsonBuilder> files = new ArrayList<>();
    for (Settings.Source source : policyContext.settings().files()) {
      files.add(
          new JsonBuilder().with("path", source.file()).with("layer", source.layer().label()));
    }
    List<JsonBuilder> ignored = new ArrayList<>();
    for (Settings.Ignored item : ignored()) {
      JsonBuilder what = new JsonBuilder().with("key", item.key()).with("message", item.message());
      ignored.add(SourcedValue.located(what, item.origin()));
    }
    return json.with("files", files)
        .with("ignored", ignored)
        .with("recentDenials", history.denials().stream().map(history::json).toList())
        .with("notes", notes());
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    new UnsandboxedSessions(policyContext.hostgatePaths()).note().ifPresent(notes::add);
    notes.addAll(sandboxStatus == null ? List.of() : sandboxStatus.access().obstacles());
    notes.addAll(hooks.notes());
    notes.addAll(guard.notes());
    if (isFromInside(policyContext)) {
      notes.add(
          "this is the view from inside the sandbox; only a person outside it can change anything");
    }
    if (!policyContext.sandbox().enabled().value()) {
      notes.add("with the sandbox off, a command that names a denied host is refused, and no more");
    }
    String fault = history.fault();
    if (fault != null) {
      notes.add(fault);
    }
    return notes;
  }

  private List<Settings.Ignored> ignored() {
    List<Settings.Ignored> ignored = new ArrayList<>(policyContext.settings().ignored());
    ignored.addAll(policyContext.network().dropped());
    return ignored;
  }

  private SourcedValue single(SettingKey key) {
    SettingValue value = policyContext.settings().value(key);
    Object shown =
        switch (value.node().type()) {
          case BOOLEAN -> value.isTrue();
          case NULL -> null;
          default -> value.text();
        };
    return new SourcedValue(shown, value.origin());
  }

  private static List<SettingKey> singleKeys() {
    List<SettingKey> keys = new ArrayList<>();
    for (SettingKey key : SettingKey.values()) {
      if (!key.isList() && !SHOWN_ELSEWHERE.contains(key)) {
        keys.add(key);
      }
    }
    return keys;
  }

  private static String name(SettingKey key) {
    return key.path().substring(key.path().indexOf('.') + 1);
  }
}
