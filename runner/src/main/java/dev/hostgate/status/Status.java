package dev.hostgate.status;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.hostgate.agent.HookInventory;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.jobs.Jobs;
import dev.hostgate.jobs.RunRecord;
import dev.hostgate.sandbox.AgentSandbox;
import dev.hostgate.settings.Key;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.Value;
import dev.hostgate.state.Fenced;
import dev.hostgate.state.Json;
import dev.hostgate.state.LogEntry;
import dev.hostgate.state.UnsandboxedSessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the parts of the status together, as text or as JSON. */
final class Status {
  /** The single values that have a row at the top, or nothing to say. */
  private static final Set<Key> SHOWN_ELSEWHERE =
      Set.of(Key.VERSION, Key.ENABLED, Key.MODE, Key.SIGNING, Key.OPEN);

  private final Gatekeeper gate;
  private final @Nullable FenceStatus fence;
  private final NetworkStatus network;
  private final History history;
  private final Jobs jobs;
  private final GuardStatus guard;
  private final HookInventory hooks;

  /** {@code fence} is null if only the network is of interest. */
  Status(Gatekeeper gate, @Nullable FenceStatus fence) throws IOException {
    this.gate = gate;
    this.fence = fence;
    network = new NetworkStatus(gate);
    history = new History(gate);
    jobs = Jobs.of(gate.places());
    hooks = new HookInventory(gate.places(), gate.workspace().environment());
    guard =
        new GuardStatus(
            gate.places(), fence != null && fence.fencesFiles() ? fence.kernel() : null);
  }

  /** An agent's own sandbox makes the runtime folder read-only too. */
  static boolean isFromInside(Gatekeeper gate) {
    return Fenced.isInside() && AgentSandbox.around(gate.workspace().environment()) == null;
  }

  /** Returns what fits one screen. Each part adds a bounded number of rows. */
  String summary() throws IOException {
    Summary summary = new Summary();
    addState(summary);
    network.addTo(summary);
    summary.list("Agents", hooks.labels(), 1);
    summary.list("Lent", new LendingStatus(gate).brief(), 1);
    summary.list("Jobs", Lists.transform(jobs.all(), Status::describe), 1);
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

  private void addState(Summary summary) {
    if (!gate.sandbox().enabled().value()) {
      summary.row("Sandbox", "off (" + single(Key.ENABLED).place() + ")");
    } else if (fence == null) {
      summary.row("Sandbox", "on");
    } else {
      fence.addTo(summary);
    }
    summary.row("Project", gate.places().project().toString());
    if (gate.places().session().startsWith(Places.NAMED_SESSION)) {
      summary.row("Session", gate.places().session());
    }
  }

  private void addReviews(Summary summary) {
    List<String> waiting = new ArrayList<>();
    if (network.requests() > 0) {
      waiting.add(Summary.count(network.requests(), "request"));
    }
    List<String> files = guard.heldFiles();
    if (!files.isEmpty()) {
      waiting.add(Summary.count(files.size(), "held change"));
    }
    summary.row(
        "Review",
        waiting.isEmpty() ? "nothing waits" : String.join(" and ", waiting) + ": hostgate review");
    summary.list("", files, 1);
  }

  private void addNotes(Summary summary) {
    List<String> notes = notes();
    String project = gate.places().project() + "/";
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

  /** Returns all of it. */
  String text() throws IOException {
    Places places = gate.places();
    Sourced enabled = single(Key.ENABLED);
    Table top = new Table();
    boolean on = gate.sandbox().enabled().value();
    top.row("Sandbox", on ? "on" : "off", "(" + enabled.place() + ")");
    if (fence != null) {
      fence.summarise(top);
      guard.summarise(top);
    }
    network.summarise(top);
    List<String> lent = new LendingStatus(gate).brief();
    if (!lent.isEmpty()) {
      top.row("Lent", String.join(", ", lent));
    }
    top.row("Project", places.project().toString());
    if (places.session().startsWith(Places.NAMED_SESSION)) {
      top.row("Session", places.session());
    }
    if (fence != null && !hooks.labels().isEmpty()) {
      top.row("Agents", String.join(", ", hooks.labels()));
    }
    for (String note : notes()) {
      top.row("Note", note);
    }
    Table ignored = new Table();
    for (Settings.Ignored item : ignored()) {
      ignored.row(item.message());
    }
    Table running = new Table();
    jobs.rows().forEach(row -> running.row(row.toArray(String[]::new)));
    Table denials = new Table();
    for (LogEntry entry : history.denials()) {
      history.addTo(denials, entry);
    }
    return top.render("")
        + network.text()
        + (fence == null ? "" : fence.text() + new WrapStatus(gate).text() + settingsText())
        + ignored.section("Ignored")
        + running.section("Jobs")
        + guard.text()
        + denials.section("Recent denials");
  }

  private String settingsText() {
    Table values = new Table();
    for (Key key : singleKeys()) {
      Sourced value = single(key);
      values.row(name(key), String.valueOf(value.value()), value.place());
    }
    Table files = new Table();
    for (Settings.Source source : gate.settings().files()) {
      files.row(source.layer().label(), source.file().toString());
    }
    return values.section("Other settings") + files.section("Settings files");
  }

  Json json() throws IOException {
    Json json =
        Json.versioned()
            .with("project", gate.places().project())
            .with("session", gate.places().session())
            .with("enabled", single(Key.ENABLED).json())
            .with("network", network.json());
    if (fence != null) {
      fence.addTo(json);
      Json values = new Json();
      for (Key key : singleKeys()) {
        values.with(name(key), single(key).json());
      }
      json.with("settings", values).with("wrap", new WrapStatus(gate).json());
    }
    guard.addTo(json);
    json.with("jobs", jobs.json()).with("hooks", hooks.json());
    json.with("credentials", new LendingStatus(gate).json());
    List<Json> files = new ArrayList<>();
    for (Settings.Source source : gate.settings().files()) {
      files.add(new Json().with("path", source.file()).with("layer", source.layer().label()));
    }
    List<Json> ignored = new ArrayList<>();
    for (Settings.Ignored item : ignored()) {
      Json what = new Json().with("key", item.key()).with("message", item.message());
      ignored.add(Sourced.located(what, item.origin()));
    }
    return json.with("files", files)
        .with("ignored", ignored)
        .with("recentDenials", history.denials().stream().map(history::json).toList())
        .with("notes", notes());
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    new UnsandboxedSessions(gate.places()).note().ifPresent(notes::add);
    notes.addAll(fence == null ? List.of() : fence.obstacles());
    notes.addAll(hooks.notes());
    notes.addAll(guard.notes());
    if (isFromInside(gate)) {
      notes.add(
          "this is the view from inside the sandbox; only a person outside it can change anything");
    }
    if (!gate.sandbox().enabled().value()) {
      notes.add("with the sandbox off, a command that names a denied host is refused, and no more");
    }
    String fault = history.fault();
    if (fault != null) {
      notes.add(fault);
    }
    return notes;
  }

  private List<Settings.Ignored> ignored() {
    List<Settings.Ignored> ignored = new ArrayList<>(gate.settings().ignored());
    ignored.addAll(gate.network().dropped());
    return ignored;
  }

  private Sourced single(Key key) {
    Value value = gate.settings().value(key);
    Object shown =
        switch (value.type()) {
          case BOOLEAN -> value.isTrue();
          case NULL -> null;
          default -> value.text();
        };
    return new Sourced(shown, value.origin());
  }

  private static List<Key> singleKeys() {
    List<Key> keys = new ArrayList<>();
    for (Key key : Key.values()) {
      if (!key.isList() && !SHOWN_ELSEWHERE.contains(key)) {
        keys.add(key);
      }
    }
    return keys;
  }

  private static String name(Key key) {
    return key.path().substring(key.path().indexOf('.') + 1);
  }
}
