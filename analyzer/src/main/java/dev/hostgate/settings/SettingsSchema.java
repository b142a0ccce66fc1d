package dev.hostgate.settings;

import com.google.common.base.Ascii;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.DocumentNode.Member;
import dev.hostgate.net.UrlRedaction;
import dev.hostgate.registry.AgentBaseline;
import dev.hostgate.settings.Settings.Ignored;
import dev.hostgate.settings.Settings.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one parsed file against the known keys, and picks out its settings. */
final class SettingsSchema {
  static final List<String> SECTIONS =
      List.of("sandbox.network", "sandbox.filesystem", "sandbox.env", "sandbox.credentials");

  private static final String ROOT = "sandbox";

  /** The length of "allowed", which another program may use as well as "allow" and "deny". */
  private static final int LONGEST_WORD = 7;

  private static final List<String> MODES = List.of("preflight", "exact", "filter", "monitor");
  private static final List<String> COMMAND_KEYS = List.of("match", "hosts");

  private final List<Setting> settings = new ArrayList<>();
  private final List<Ignored> ignored;

  private final SettingOrigin source;

  /** {@code source} names the file or the option, and its layer. */
  SettingsSchema(SettingOrigin source, List<Ignored> ignored) {
    this.source = source;
    this.ignored = ignored;
  }

  List<Setting> read(DocumentNode file) throws SettingsException {
    expect(file, DocumentNode.Type.MAP, "the file's content");
    List<Member> roots = new ArrayList<>();
    for (Member member : file.members()) {
      if (member.name().equals(ROOT)) {
        roots.add(member);
      } else {
        checkOuterKey(member, file.has(ROOT));
      }
    }
    rejectDuplicates(roots, "");
    if (roots.isEmpty()) {
      warn(
          source.atLine(file.line()),
          ROOT,
          source.source() + " sets nothing: it has no \"sandbox\" key");
    } else {
      // First, since a newer format may well have keys that look like mistakes.
      checkVersion(roots.get(0).value());
      section(roots.get(0).value(), ROOT);
    }
    return settings;
  }

  /** Keys beside {@code sandbox} belong to other programs, unless they are plainly meant for us. */
  private void checkOuterKey(Member member, boolean hasRoot) throws SettingsException {
    String name = member.name();
    if (!hasRoot && SpellingSuggestions.nearest(name, List.of(ROOT)) != null) {
      throw misspelt(member, "", ROOT);
    }
    String meant = misplaced(member);
    if (meant != null) {
      throw misspelt(member, "", meant);
    }
  }

  /** Agents have an "env" of their own, and any program may have a "mode" or a "version". */
  private static @Nullable String misplaced(Member member) {
    String name = member.name();
    String section = ROOT + "." + name;
    if (SECTIONS.contains(section)) {
      boolean ours =
          !name.matches("env|credentials")
              || member.value().members().stream()
                  .anyMatch(inner -> SettingKey.at(section + "." + inner.name()) != null);
      return ours ? section : null;
    }
    String meant = SpellingSuggestions.keyMeant(name, ROOT);
    boolean nested = Stream.of("sandbox.", "network.", "filesystem.").anyMatch(name::startsWith);
    boolean distinctive =
        meant != null && !meant.equals(Ascii.toLowerCase(meant)) && name.length() > LONGEST_WORD;
    return nested || distinctive ? meant : null;
  }

  private static void checkVersion(DocumentNode sandbox) throws SettingsException {
    DocumentNode version = sandbox.get("version");
    if (!version.isPresent()) {
      return;
    }
    expect(version, DocumentNode.Type.NUMBER, SettingKey.VERSION.path());
    double number = Double.parseDouble(version.textOr(""));
    if (number > 1) {
      throw error(
          version,
          "sandbox.version is "
              + version.textOr("")
              + ", but this hostgate reads only version 1 of the format; upgrade hostgate");
    }
    if (number < 1) {
      throw error(version, "sandbox.version must be 1");
    }
  }

  private void section(DocumentNode section, String path) throws SettingsException {
    expect(section, DocumentNode.Type.MAP, path);
    rejectDuplicates(section.members(), path + ".");
    for (Member member : section.members()) {
      String inner = path + "." + member.name();
      SettingKey key = SettingKey.at(inner);
      if (member.name().contains(".") || (key == null && !SECTIONS.contains(inner))) {
        unknown(member, path);
      } else if (key == null) {
        section(member.value(), inner);
      } else {
        check(key, member.value());
        settings.add(new Setting(key, SettingValue.of(member.value(), source)));
      }
    }
  }

  private void unknown(Member member, String section) throws SettingsException {
    String meant = SpellingSuggestions.keyMeant(member.name(), section);
    if (meant != null) {
      throw misspelt(member, section, meant);
    }
    ignore(member, section);
  }

  private void ignore(Member member, String section) {
    String key = SpellingSuggestions.quote(member.name()) + " in " + section;
    String message = originOf(member) + ": " + key + " is ignored: hostgate has no such setting";
    warn(originOf(member), section + "." + UrlRedaction.clean(member.name()), message);
  }

  private void warn(SettingOrigin origin, String key, String message) {
    ignored.add(new Ignored(origin, key, message, true));
  }

  void check(SettingKey key, DocumentNode value) throws SettingsException {
    String path = key.path();
    switch (key.shape()) {
      case SWITCH -> expect(value, DocumentNode.Type.BOOLEAN, path);
      case NUMBER -> expect(value, DocumentNode.Type.NUMBER, path);
      case STRING -> expect(value, DocumentNode.Type.STRING, path);
      case PATH ->
          expect(
              value,
              value.type() == DocumentNode.Type.NULL
                  ? DocumentNode.Type.NULL
                  : DocumentNode.Type.STRING,
              path);
      case STRINGS -> expectList(value, DocumentNode.Type.STRING, path);
      case PORTS -> checkPorts(value, path);
      case COMMANDS -> checkCommands(value, path);
      case VARIABLES -> checkVariables(value, path);
      case AGENTS -> checkAgents(value, path);
    }
    for (DocumentNode item : key.isList() ? value.listItems() : List.of(value)) {
      String fault =
          item.type() == DocumentNode.Type.STRING
              ? SettingItemChecks.fault(key, item.textOr(""))
              : null;
      if (fault != null) {
        throw error(item, path + " " + fault);
      }
    }
    if (key == SettingKey.MODE
        && !MODES.contains(value.textOr("").strip().toLowerCase(Locale.ROOT))) {
      String mode = value.textOr("");
      throw error(
          value,
          path
              + " cannot be "
              + SpellingSuggestions.quote(mode)
              + SpellingSuggestions.choices(mode, MODES));
    }
  }

  private static void checkPorts(DocumentNode ports, String path) throws SettingsException {
    expectList(ports, DocumentNode.Type.NUMBER, path);
    for (DocumentNode port : ports.listItems()) {
      if (!port.textOr("").matches("[1-9]\\d{0,4}") || Integer.parseInt(port.textOr("")) > 65_535) {
        throw error(port, "each item of " + path + " must be a port from 1 to 65535");
      }
    }
  }

  private void checkCommands(DocumentNode commands, String path) throws SettingsException {
    expectList(commands, DocumentNode.Type.MAP, path);
    for (DocumentNode command : commands.listItems()) {
      rejectDuplicates(command.members(), path + ".");
      knownMembers(command, path, COMMAND_KEYS);
      DocumentNode match = command.get("match");
      DocumentNode hosts = command.get("hosts");
      if (!match.isPresent() || !hosts.isPresent()) {
        throw error(command, "each item of " + path + " needs both \"match\" and \"hosts\"");
      }
      expect(match, DocumentNode.Type.STRING, "\"match\" in " + path);
      expectList(hosts, DocumentNode.Type.STRING, "\"hosts\" in " + path);
      if (match.textOr("").isBlank()) {
        throw error(match, "\"match\" in " + path + " is empty");
      }
    }
  }

  private void checkVariables(DocumentNode variables, String path) throws SettingsException {
    expectList(variables, DocumentNode.Type.MAP, path);
    for (DocumentNode variable : variables.listItems()) {
      rejectDuplicates(variable.members(), path + ".");
      knownMembers(variable, path, List.of("name", "hosts"));
      DocumentNode name = variable.get("name");
      DocumentNode hosts = variable.get("hosts");
      if (!name.isPresent() || !hosts.isPresent()) {
        throw error(variable, "each item of " + path + " needs both \"name\" and \"hosts\"");
      }
      expect(name, DocumentNode.Type.STRING, "\"name\" in " + path);
      if (!name.textOr("").strip().matches("[A-Za-z_]\\w*")) {
        throw error(
            name, "\"name\" in " + path + " takes the bare name of a variable, such as ACME_TOKEN");
      }
      expectList(hosts, DocumentNode.Type.STRING, "\"hosts\" in " + path);
      for (DocumentNode host : hosts.listItems()) {
        String fault = SettingItemChecks.fault(SettingKey.LENT_HOSTS, host.textOr(""));
        if (fault != null) {
          throw error(host, path + " " + fault);
        }
      }
    }
  }

  private void checkAgents(DocumentNode agents, String path) throws SettingsException {
    expect(agents, DocumentNode.Type.MAP, path);
    rejectDuplicates(agents.members(), path + ".");
    List<String> names = AgentBaseline.all().stream().map(AgentBaseline::name).toList();
    for (Member agent : knownMembers(agents, path, names)) {
      String inner = path + "." + agent.name();
      expect(agent.value(), DocumentNode.Type.MAP, inner);
      rejectDuplicates(agent.value().members(), inner + ".");
      for (Member list : knownMembers(agent.value(), inner, List.of("allowedDomains"))) {
        expectList(list.value(), DocumentNode.Type.STRING, inner + "." + list.name());
      }
    }
  }

  /**
   * Returns the members with known names. Any other is an error if it is close to a known name, and
   * is else ignored with a warning.
   */
  private List<Member> knownMembers(DocumentNode object, String path, List<String> names)
      throws SettingsException {
    List<Member> known = new ArrayList<>();
    for (Member member : object.members()) {
      String meant = SpellingSuggestions.nearest(member.name(), names);
      if (meant == null) {
        ignore(member, path);
      } else if (meant.equals(member.name())) {
        known.add(member);
      } else {
        throw misspelt(member, path, path + "." + meant);
      }
    }
    return known;
  }

  private void rejectDuplicates(List<Member> members, String prefix) throws SettingsException {
    Map<String, Member> seen = new HashMap<>();
    for (Member member : members) {
      Member first = seen.putIfAbsent(member.name(), member);
      if (first != null) {
        String key = SpellingSuggestions.quote(prefix + member.name());
        String where = " is set twice, first on line " + first.value().keyLine();
        throw new SettingsException(originOf(member) + ": " + key + where + "; merge the two");
      }
    }
  }

  private static void expectList(DocumentNode list, DocumentNode.Type itemType, String what)
      throws SettingsException {
    if (list.type() == itemType) {
      throw error(
          list, what + " must be a list, not " + itemType.description() + "; put it in [ ]");
    }
    expect(list, DocumentNode.Type.LIST, what);
    for (DocumentNode item : list.listItems()) {
      expect(item, itemType, "each item of " + what);
    }
  }

  private static void expect(DocumentNode value, DocumentNode.Type type, String what)
      throws SettingsException {
    if (value.type() != type) {
      String found =
          value.type() == DocumentNode.Type.BOOLEAN ? value.textOr("") : value.type().description();
      boolean quoted =
          value.type() == DocumentNode.Type.STRING
              && (type == DocumentNode.Type.BOOLEAN || type == DocumentNode.Type.NUMBER);
      throw error(
          value,
          what
              + " must be "
              + type.description()
              + ", not "
              + found
              + (quoted ? "; drop the quotes" : ""));
    }
  }

  private SettingsException misspelt(Member member, String section, String meant) {
    int dot = meant.lastIndexOf('.');
    String home = meant.substring(0, Math.max(dot, 0));
    String proposal =
        SpellingSuggestions.quote(meant.substring(dot + 1))
            + (home.equals(section) ? "" : " in " + home);
    String key =
        SpellingSuggestions.quote(member.name()) + (section.isEmpty() ? "" : " in " + section);
    return new SettingsException(
        originOf(member) + ": unknown key " + key + "; did you mean " + proposal + "?");
  }

  private SettingOrigin originOf(Member member) {
    return source.atLine(member.value().keyLine());
  }

  private static SettingsException error(DocumentNode value, String message) {
    return new SettingsException(value.origin() + ": " + message);
  }
}
