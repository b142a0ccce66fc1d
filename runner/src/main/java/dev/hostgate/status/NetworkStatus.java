package dev.hostgate.status;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.registry.Presets;
import dev.hostgate.report.NextSteps;
import dev.hostgate.report.Printable;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.Settings;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.RequestInbox;
import dev.hostgate.tool.api.TaughtCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What commands may reach. Entries are in the form in which they are matched. */
public final class NetworkStatus {
  private final PolicyContext policyContext;
  private final Settings settings;
  private final List<SourcedValue> allowed;
  private final List<SourcedValue> denied;
  private final int requests;

  public NetworkStatus(PolicyContext policyContext) throws IOException {
    this.policyContext = policyContext;
    settings = policyContext.settings();
    allowed = entries(SettingKey.ALLOWED_DOMAINS);
    denied = entries(SettingKey.DENIED_DOMAINS);
    requests =
        RequestInbox.read(policyContext.hostgatePaths())
            .of(policyContext.hostgatePaths().session())
            .size();
  }

  /**
   * Tells whether every host that is not denied can be reached, because of a switch or an entry.
   */
  private SourcedValue open() {
    SettingValue open = settings.value(SettingKey.OPEN);
    for (SourcedValue entry : allowed) {
      if (!open.isTrue() && "*".equals(entry.value())) {
        return new SourcedValue(true, entry.origin());
      }
    }
    return new SourcedValue(open.isTrue(), open.origin());
  }

  private SourcedValue mode() {
    return new SourcedValue(
        policyContext.sandbox().mode().value().label(), policyContext.sandbox().mode().origin());
  }

  private String access() {
    return Boolean.TRUE.equals(open().value()) ? "open" : "restricted";
  }

  private List<SourcedValue> presets() {
    List<SourcedValue> presets = new ArrayList<>();
    for (SettingValue preset : settings.items(SettingKey.PRESETS)) {
      String name = EntrySyntax.trim(preset.text()).toLowerCase(Locale.ROOT);
      presets.add(new SourcedValue(name, preset.origin(), Presets.entries(name)));
    }
    if (policyContext.impliesDefaultPreset()) {
      presets.add(
          new SourcedValue(
              Presets.DEFAULT, SettingOrigin.DEFAULT, Presets.entries(Presets.DEFAULT)));
    }
    return presets;
  }

  private List<SourcedValue> entries(SettingKey list) {
    List<SourcedValue> entries = new ArrayList<>();
    for (SettingValue item : settings.items(list)) {
      try {
        Object entry =
            list == SettingKey.ALLOWED_DOMAINS
                ? EntrySyntax.parseAllowed(item.text(), "")
                : EntrySyntax.parse(item.text(), "");
        entries.add(new SourcedValue(entry.toString(), item.origin()));
      } catch (BadEntryException dropped) {
        // This entry is listed among the ignored settings.
      }
    }
    return entries;
  }

  private List<SourcedValue> commands() {
    List<SourcedValue> commands = new ArrayList<>();
    for (SettingValue written : settings.items(SettingKey.COMMANDS)) {
      TaughtCommand command = policyContext.network().commands().get(commands.size());
      List<String> hosts = command.hosts().stream().map(Object::toString).toList();
      commands.add(new SourcedValue(SecretMasking.mask(command.match()), written.origin(), hosts));
    }
    return commands;
  }

  /** Adds the rows that sum the network up. */
  void summarise(TextTable table) {
    table.row("Network", access(), "(" + open().place() + ")");
    table.row("Mode", String.valueOf(mode().value()), "(" + mode().place() + ")");
    if (requests > 0) {
      table.row("Requests", requests + " waiting: hostgate net review");
    }
  }

  int requests() {
    return requests;
  }

  void addTo(SummaryRows summary) {
    summary.row("Network", access() + ", mode " + mode().value());
    Set<String> names = new LinkedHashSet<>();
    for (SourcedValue preset : presets()) {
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
   * Expands the default preset into the presets that it is made of, since its own name says
   * nothing.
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

  private static List<String> values(List<SourcedValue> entries) {
    return entries.stream().map(entry -> String.valueOf(entry.value())).distinct().toList();
  }

  /** Returns the lists. */
  String text() {
    TextTable allows = new TextTable();
    for (SourcedValue preset : presets()) {
      allows.row("preset " + preset.value(), preset.place());
      for (String line : SummaryRows.wrap(Presets.entries(String.valueOf(preset.value())), ", ")) {
        allows.row("  " + line);
      }
    }
    for (SourcedValue entry : allowed) {
      allows.row(String.valueOf(entry.value()), entry.place());
    }
    if (presets().isEmpty() && allowed.isEmpty()) {
      allows.row("nothing");
    }
    TextTable denies = new TextTable();
    for (SourcedValue entry : denied) {
      denies.row(String.valueOf(entry.value()), entry.place());
    }
    TextTable once = new TextTable();
    for (SessionSettings.Once grant : policyContext.onceGrants()) {
      once.row(Printable.shellQuote(SecretMasking.mask(grant.command())), "in " + grant.folder());
    }
    TextTable taught = new TextTable();
    List<SourcedValue> commands = commands();
    for (int i = 0; i < commands.size(); i++) {
      String reach = NextSteps.describeContacts(policyContext.network().commands().get(i));
      taught.row(String.valueOf(commands.get(i).value()), reach, commands.get(i).place());
    }
    return allows.section("Allowed")
        + denies.section("Denied")
        + once.section("Allowed for one run")
        + taught.section("Taught commands");
  }

  /** Returns a few words, such as {@code net restricted +2 -1}. */
  public String brief() {
    SessionSettings session = settings.session();
    boolean managed = policyContext.sandbox().allowManagedDomainsOnly().value();
    int grants = managed ? 0 : session.allowed().size() + session.once().size();
    return ("net " + access())
        + (grants == 0 ? "" : " +" + grants)
        + (session.denied().isEmpty() ? "" : " -" + session.denied().size())
        + (requests == 0 ? "" : ", " + requests + (requests == 1 ? " request" : " requests"));
  }

  JsonBuilder json() {
    List<JsonBuilder> once = new ArrayList<>();
    for (SessionSettings.Once grant : policyContext.onceGrants()) {
      once.add(
          new JsonBuilder()
              .with("command", SecretMasking.mask(grant.command()))
              .with("folder", grant.folder()));
    }
    return new JsonBuilder()
        .with("open", open().json())
        .with("mode", mode().json())
        .with("presets", SourcedValue.json(presets()))
        .with("allowed", SourcedValue.json(allowed))
        .with("denied", SourcedValue.json(denied))
        .with("commands", SourcedValue.json(commands()))
        .with("once", once)
        .with("requests", requests);
  }
}
