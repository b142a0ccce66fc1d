package dev.hostgate.status;

import com.google.common.collect.Iterables;
import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.sandbox.guard.ChangeReview;
import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.sandbox.guard.HeldChanges;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.JsonBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How guarded files are protected on this machine, and which changes to them are held. */
final class GuardStatus {
  private static final int MAX_SHOWN = 10;

  private final @Nullable KernelFeatures kernel;
  private final Path project;
  private final List<HeldChange> held = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** {@code kernel} is null if the sandbox does not restrict files, or that is not known. */
  GuardStatus(HostgatePaths hostgatePaths, @Nullable KernelFeatures kernel) {
    this.kernel = kernel;
    project = hostgatePaths.project();
    if (!InsideSandbox.isInside()) {
      notes.addAll(ChangeReview.catchUp(hostgatePaths));
    }
    HeldChanges.Listing listing = new HeldChanges(hostgatePaths.stateFolder()).list();
    notes.addAll(listing.faults());
    listing.changes().stream()
        .filter(change -> change.isOf(hostgatePaths.project()))
        .forEach(held::add);
  }

  List<String> notes() {
    return notes;
  }

  /** Returns the files with a held change. Those in the project are relative to it. */
  List<String> heldFiles() {
    return held.stream()
        .map(HeldChange::file)
        .map(file -> (file.startsWith(project) ? project.relativize(file) : file).toString())
        .toList();
  }

  void summarise(TextTable table) {
    if (kernel == null) {
      return;
    }
    if (kernel.supervisesFiles()) {
      table.row("Guarding", "changes to hooks and settings are judged by content");
    } else {
      table.row(
          "Guarding",
          "hooks and settings are read-only, with placeholders; some git commands fail");
      table.row("", "Cause: Writes cannot be supervised, since " + kernel.whyUnsupervised() + ".");
    }
    if (!kernel.shutsOutLaterFiles()) {
      table.row(
          "",
          "Credentials that appear during a command are not fully hidden: that takes Landlock 2.");
    }
    if (!kernel.shutsOutLaterSockets()) {
      table.row(
          "",
          "Unix sockets that are bound during a command are not fully blocked: that takes Landlock 9.");
    }
  }

  String text() {
    TextTable table = new TextTable();
    for (HeldChange change : Iterables.limit(held, MAX_SHOWN)) {
      table.row(
          change.time(),
          change.file().toString(),
          change.removal() ? "would be removed" : change.reason());
    }
    if (held.size() > MAX_SHOWN) {
      table.row("and " + (held.size() - MAX_SHOWN) + " more");
    }
    return table.section("Held changes (to see and settle them: hostgate review)");
  }

  void addTo(JsonBuilder status) {
    if (kernel != null) {
      status.with(
          "guarding",
          new JsonBuilder()
              .with("byContent", kernel.supervisesFiles())
              .with("cause", kernel.whyUnsupervised())
              .with("laterFiles", kernel.shutsOutLaterFiles())
              .with("laterSockets", kernel.shutsOutLaterSockets()));
    }
    List<JsonBuilder> changes = new ArrayList<>();
    for (HeldChange change : held) {
      changes.add(
          new JsonBuilder()
              .with("time", change.time())
              .with("path", change.file())
              .with("program", change.program())
              .with("reason", change.reason())
              .with("removal", change.removal()));
    }
    status.with("heldChanges", changes);
  }
}
