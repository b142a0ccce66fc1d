package dev.hostgate.status;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.policy.BadEntryException;
import dev.hostgate.policy.EntrySyntax;
import dev.hostgate.program.TaughtCommand;
import dev.hostgate.registry.Presets;
import dev.hostgate.report.Printable;
import dev.hostgate.report.Secrets;
import dev.hostgate.settings.Key;
import dev.hostgate.settings.Origin;
import dev.hostgate.settings.Session;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.Value;
import dev.hostgate.state.Inbox;
import dev.hostgate.state.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What commands may reach. Entries are in the form in which they are matched. */
final class NetworkStatus {
  private final Gatekeeper gate;
  private final Settings settings;
  private final List<Sourced> allowed;
  private final List<Sourced> denied;
  private final int requests;

  NetworkStatus(Gatekeeper gate) throws IOException {
    this.gate = gate;
    settings = gate.settings();
    allowed = entries(Key.ALLOWED_DOMAINS);
    denied = entries(Key.DENIED_DOMAINS);
    requests = Inbox.read(gate.places()).of(gate.places().session()).size();
  }

  /** Tells whether every host that is not denied can be reached, be it by switch or by entry. */
  private Sourced open() {
    Value open = settings.value(Key.OPEN);
    for (Sourced entry : allowed) {
      if (!open.isTrue() && "*".equals(entry.value())) {
        return new Sourced(true, entry.origin());
      }
    }
    return new Sourced(open.isTrue(), open.origin());
  }

  private Sourced mode() {
    return new Sourced(gate.sandbox().mode().value().label(), gate.sandbox().mode().origin());
  }

  private String access() {
    return Boolean.TRUE.equals(open().value()) ? "open" : "restricted";
  }

  private List<Sourced> presets() {
    List<Sourced> presets = new ArrayList<>();
    for (Value preset : settings.items(Key.PRESETS)) {
      String name = EntrySyntax.trim(preset.text()).toLowerCase(Locale.ROOT);
      presets.add(new Sourced(name, preset.origin(), Presets.entries(name)));
    }
    if (gate.impliesDefaultPreset()) {
      presets.add(new Sourced(Presets.DEFAULT, Origin.DEFAULT, Presets.entries(Presets.DEFAULT)));
    }
    return presets;
  }

  private List<Sourced> entries(Key list) {
    List<Sourced> entries = new ArrayList<>();
    for (Value item : settings.items(list)) {
      try {
        Object entry =
            list == Key.ALLOWED_DOMAINS
                ? EntrySyntax.parseAllowed(item.text(), "")
                : EntrySyntax.parse(item.text(), "");
        entries.add(new Sourced(entry.toString(), item.origin()));
      } catch (BadEntryException dropped) {
        // It is listed with what is ignored.
      }
    }
    return entries;
  }

  private List<Sourced> commands() {
    List<Sourced> commands = new ArrayList<>();
    for (Value written : settings.items(Key.COMMANDS)) {
      TaughtCommand command = gate.network().commands().get(commands.size());
      List<String> hosts = command.hosts().stream().map(Object::toString).toList();
      commands.add(new Sourced(Secrets.mask(command.match()), written.origin(), hosts));
    }
    return commands;
  }

  /** Adds the rows that sum the network up. */
  void summarise(Table table) {
    table.row("Network", access(), "(" + open().place() + ")");
    table.row("Mode", String.valueOf(mode().value()), "(" + mode().place() + ")");
    if (requests > 0) {
      table.row("Requests", requests + " waiting: hostgate net review");
    }
  }

  int requests() {
    return requests;
  }

  void addTo(Summary summary) {
    summary.row("Network", access() + ", mode " + mode().value());
    Set<String> names = new LinkedHashSet<>();
    for (Sourced preset : presets()) {
      names.addAll(parts(String.valueOf(preset.value())));
    }
    if (!names.isEmpty()) {
      summary.paragraph("Allowed", "presets: " + String.join(", ", names), 2);
    } else if (allowed.isEmpty()) {
      summary.row("Allowed", "nothing");
    }
    summary.list(names.isEmpty() ? "Allowed" : "", values(allowed), 2);
    summary.list("Denied", values(denied), 1);
  }

  /**
   * The name of the default preset says nothing, so the presets that it is made of stand for it.
   */
  private static List<String> parts(String preset) {
    if (!preset.equals(Presets.DEFAULT)) {
      return List.of(preset);
    }
    List<String> whole = Presets.entries(preset);
    return Presets.names().stream()
        .filter(name -> !name.equals(preset) && whole.containsAll(Presets.entries(name)))
        .toList();
  }

  private static List<String> values(List<Sourced> entries) {
    return entries.stream().map(entry -> String.valueOf(entry.value())).distinct().toList();
  }

  /** Returns the lists. */
  String text() {
    Table allows = new Table();
    for (Sourced preset : presets()) {
      allows.row("preset " + preset.value(), preset.place());
      for (String line : Summary.wrap(Presets.entries(String.valueOf(preset.value())), ", ")) {
        allows.row("  " + line);
      }
    }
    for (Sourced entry : allowed) {
      allows.row(String.valueOf(entry.value()), entry.place());
    }
    if (presets().isEmpty() && allowed.isEmpty()) {
      allows.row("nothing");
    }
    Table denies = new Table();
    for (Sourced entry : denied) {
      denies.row(String.valueOf(entry.value()), entry.place());
    }
    Table once = new Table();
    for (Session.Once grant : gate.onceGrants()) {
      once.row(Printable.shellQuote(Secrets.mask(grant.command())), "in " + grant.folder());
    }
    Table taught = new Table();
    List<Sourced> commands = commands();
    for (int i = 0; i < commands.size(); i++) {
      String reach = Advice.reach(gate.network().commands().get(i));
      taught.row(String.valueOf(commands.get(i).value()), reach, commands.get(i).place());
    }
    return allows.section("Allowed")
        + denies.section("Denied")
        + once.section("Allowed for one run")
        + taught.section("Taught commands");
  }

  /** Returns a few words, such as {@code net restricted +2 -1}. */
  String brief() {
    Session session = settings.session();
    boolean managed = gate.sandbox().allowManagedDomainsOnly().value();
    int grants = managed ? 0 : session.allowed().size() + session.once().size();
    return ("net " + access())
        + (grants == 0 ? "" : " +" + grants)
        + (session.denied().isEmpty() ? "" : " -" + session.denied().size())
        + (requests == 0 ? "" : ", " + requests + (requests == 1 ? " request" : " requests"));
  }

  Json json() {
    List<Json> once = new ArrayList<>();
    for (Session.Once grant : gate.onceGrants()) {
      once.add(
          new Json().with("command", Secrets.mask(grant.command())).with("folder", grant.folder()));
    }
    return new Json()
        .with("open", open().json())
        .with("mode", mode().json())
        .with("presets", Sourced.json(presets()))
        .with("allowed", Sourced.json(allowed))
        .with("denied", Sourced.json(denied))
        .with("commands", Sourced.json(commands()))
        .with("once", once)
        .with("requests", requests);
  }
}
