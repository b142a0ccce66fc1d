package dev.hostgate.tool.ansible;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of Ansible, with its configuration and inventory. */
final class AnsibleRun {
  private static final List<String> TASK_LISTS =
      List.of("pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always");

  private final ToolCall call;
  private final ParsedOptions options;
  private final IniFile config;
  private final Inventory inventory;
  private final Map<String, PartialString> extra = new HashMap<>();
  private final Set<PartialString> played = new HashSet<>();

  AnsibleRun(ToolCall call, ParsedOptions options) {
    this.call = call;
    this.options = options;
    FileRef file =
        Stream.of(
                call.fileFromEnv("ANSIBLE_CONFIG", call.file("ansible.cfg")),
                call.file("ansible.cfg"),
                call.home().resolve(".ansible.cfg"))
            .filter(FileRef::exists)
            .findFirst()
            .orElse(call.file("/etc/ansible/ansible.cfg"));
    config = IniFile.read(call, file);
    inventory = new Inventory(call);
    PartialString configured = setting("ANSIBLE_INVENTORY", "defaults", "inventory");
    if (options.has("-i")) {
      options.values("-i").forEach(source -> inventory.add(source, call.cwd()));
    } else if (configured != null) {
      FileRef base =
          call.firstEnv("ANSIBLE_INVENTORY") == null ? SettingTexts.folderOf(file) : call.cwd();
      ArgumentLists.commaSeparated(List.of(configured))
          .forEach(source -> inventory.add(source, base));
    } else if (call.file("/etc/ansible/hosts").exists()) {
      inventory.add(PartialString.of("/etc/ansible/hosts"), call.cwd());
    }
    options.values("-e").forEach(this::addExtra);
  }

  private @Nullable PartialString setting(String variable, String section, String key) {
    return SettingTexts.first(
        SettingTexts.variable(call, variable), config.section(section).get(key));
  }

  private void addExtra(PartialString value) {
    if (value.startsWith("@")) {
      extra.putAll(
          Inventory.settings(call.file(value.substring(1)).readConfig(DocumentFormat.YAML)));
    } else if (value.knownPrefix().isEmpty()
        || (value.startsWith("{") && value.contains("ansible_"))) {
      call.unresolved("hostgate cannot read the connection variables of --extra-vars");
    } else {
      WordSplitter.POSIX.split(value).forEach(word -> Inventory.assign(word, extra));
    }
  }

  void play(FileRef playbook) {
    if (!played.add(playbook.path())) {
      return;
    }
    if (!playbook.exists()) {
      call.unresolved(playbook + " is not there yet");
    }
    FileRef folder = SettingTexts.folderOf(playbook);
    inventory.addVariableFolder(folder);
    for (DocumentNode play : playbook.readConfig(DocumentFormat.YAML).items()) {
      String imported =
          play.get("import_playbook")
              .textOr(play.get("ansible.builtin.import_playbook").textOr(""));
      if (!imported.isEmpty()) {
        play(folder.resolve(imported));
        continue;
      }
      Map<String, PartialString> keywords = new HashMap<>();
      for (String keyword : List.of("connection", "port")) {
        keywords.compute(
            "ansible_" + keyword, (key, none) -> SettingTexts.value(play.get(keyword), keyword));
      }
      connect(
          PartialString.of(String.join(",", play.get("hosts").texts())),
          keywords,
          Inventory.settings(play.get("vars")));
      delegates(play);
    }
  }

  private void delegates(DocumentNode task) {
    call.step();
    String other = task.get("delegate_to").text();
    if (other != null) {
      logIn(other, inventory.settingsOf(other));
    }
    TASK_LISTS.forEach(key -> task.get(key).items().forEach(this::delegates));
  }

  /** A play's keywords give way to the inventory, and its variables override it. */
  void connect(
      PartialString pattern,
      Map<String, PartialString> keywords,
      Map<String, PartialString> playVariables) {
    Set<String> hosts = inventory.select(pattern);
    PartialString limit = options.value("--limit");
    if (limit != null) {
      hosts.retainAll(inventory.select(limit));
    }
    for (String host : hosts) {
      Map<String, PartialString> settings = new HashMap<>(keywords);
      settings.putAll(inventory.settingsOf(host));
      settings.putAll(playVariables);
      logIn(host, settings);
    }
  }

  private void logIn(String name, Map<String, PartialString> settings) {
    settings.putAll(extra);
    settings.replaceAll((key, value) -> literal(value));
    PartialString connection =
        SettingTexts.first(
            settings.get("ansible_connection"),
            options.value("-c"),
            setting("ANSIBLE_TRANSPORT", "defaults", "transport"));
    String kind = connection == null ? "ssh" : connection.chars().replace("ansible.builtin.", "");
    if (kind.equals("local")
        || (!inventory.has(name) && (name.equals("localhost") || name.equals("127.0.0.1")))) {
      return;
    }
    if (!Set.of("ssh", "smart", "paramiko", "paramiko_ssh").contains(kind)) {
      call.unresolved("Ansible reaches a host by another connection than ssh");
      return;
    }
    List<PartialString> argv = PartialString.listOf("ssh");
    PartialString port =
        SettingTexts.first(
            settings.get("ansible_port"),
            settings.get("ansible_ssh_port"),
            setting("ANSIBLE_REMOTE_PORT", "defaults", "remote-port"));
    if (port != null) {
      argv.add(PartialString.of("-oPort=").plus(port));
    }
    for (String key : List.of("ssh_args", "ssh_common_args", "ssh_extra_args")) {
      PartialString args =
          SettingTexts.first(
              settings.get("ansible_" + key),
              key.equals("ssh_args") ? null : options.value("--" + IniFile.normalise(key)),
              setting(
                  "ANSIBLE_" + Ascii.toUpperCase(key), "ssh_connection", IniFile.normalise(key)));
      if (args != null) {
        argv.addAll(args.isKnown() ? WordSplitter.POSIX.split(args) : List.of(args.asWords()));
      }
    }
    argv.add(
        Objects.requireNonNullElse(
            SettingTexts.first(settings.get("ansible_host"), settings.get("ansible_ssh_host")),
            literal(PartialString.of(name))));
    call.launch(argv).via("the inventory").delegate();
  }

  private static PartialString literal(PartialString value) {
    return value.contains("{{") ? PartialString.unknown("a template of Ansible") : value;
  }
}
