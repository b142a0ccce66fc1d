package dev.hostgate.program.ansible;

import com.google.common.base.Ascii;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Options;
import dev.hostgate.program.git.Words;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Ini;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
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

  private final Call call;
  private final Options options;
  private final Ini config;
  private final Inventory inventory;
  private final Map<String, Text> extra = new HashMap<>();
  private final Set<Text> played = new HashSet<>();

  AnsibleRun(Call call, Options options) {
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
    config = Ini.read(call, file);
    inventory = new Inventory(call);
    Text configured = setting("ANSIBLE_INVENTORY", "defaults", "inventory");
    if (options.has("-i")) {
      options.values("-i").forEach(source -> inventory.add(source, call.cwd()));
    } else if (configured != null) {
      FileRef base =
          call.firstEnv("ANSIBLE_INVENTORY") == null ? Settings.folderOf(file) : call.cwd();
      Arguments.commaSeparated(List.of(configured)).forEach(source -> inventory.add(source, base));
    } else if (call.file("/etc/ansible/hosts").exists()) {
      inventory.add(Text.of("/etc/ansible/hosts"), call.cwd());
    }
    options.values("-e").forEach(this::addExtra);
  }

  private @Nullable Text setting(String variable, String section, String key) {
    return Settings.first(Settings.variable(call, variable), config.section(section).get(key));
  }

  private void addExtra(Text value) {
    if (value.startsWith("@")) {
      extra.putAll(Inventory.settings(call.file(value.substring(1)).readConfig(Format.YAML)));
    } else if (value.knownPrefix().isEmpty()
        || (value.startsWith("{") && value.contains("ansible_"))) {
      call.unresolved("hostgate cannot read the connection variables of --extra-vars");
    } else {
      Words.split(value).forEach(word -> Inventory.assign(word, extra));
    }
  }

  void play(FileRef playbook) {
    if (!played.add(playbook.path())) {
      return;
    }
    if (!playbook.exists()) {
      call.unresolved(playbook + " is not there yet");
    }
    FileRef folder = Settings.folderOf(playbook);
    inventory.addVariableFolder(folder);
    for (Data play : playbook.readConfig(Format.YAML).items()) {
      String imported =
          play.get("import_playbook")
              .textOr(play.get("ansible.builtin.import_playbook").textOr(""));
      if (!imported.isEmpty()) {
        play(folder.resolve(imported));
        continue;
      }
      Map<String, Text> keywords = new HashMap<>();
      for (String keyword : List.of("connection", "port")) {
        keywords.compute(
            "ansible_" + keyword, (key, none) -> Settings.value(play.get(keyword), keyword));
      }
      connect(
          Text.of(String.join(",", play.get("hosts").texts())),
          keywords,
          Inventory.settings(play.get("vars")));
      delegates(play);
    }
  }

  private void delegates(Data task) {
    call.step();
    String other = task.get("delegate_to").text();
    if (other != null) {
      logIn(other, inventory.settingsOf(other));
    }
    TASK_LISTS.forEach(key -> task.get(key).items().forEach(this::delegates));
  }

  /** A play's keywords give way to the inventory, and its variables override it. */
  void connect(Text pattern, Map<String, Text> keywords, Map<String, Text> playVariables) {
    Set<String> hosts = inventory.select(pattern);
    Text limit = options.value("--limit");
    if (limit != null) {
      hosts.retainAll(inventory.select(limit));
    }
    for (String host : hosts) {
      Map<String, Text> settings = new HashMap<>(keywords);
      settings.putAll(inventory.settingsOf(host));
      settings.putAll(playVariables);
      logIn(host, settings);
    }
  }

  private void logIn(String name, Map<String, Text> settings) {
    settings.putAll(extra);
    settings.replaceAll((key, value) -> literal(value));
    Text connection =
        Settings.first(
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
    List<Text> argv = Text.listOf("ssh");
    Text port =
        Settings.first(
            settings.get("ansible_port"),
            settings.get("ansible_ssh_port"),
            setting("ANSIBLE_REMOTE_PORT", "defaults", "remote-port"));
    if (port != null) {
      argv.add(Text.of("-oPort=").plus(port));
    }
    for (String key : List.of("ssh_args", "ssh_common_args", "ssh_extra_args")) {
      Text args =
          Settings.first(
              settings.get("ansible_" + key),
              key.equals("ssh_args") ? null : options.value("--" + Ini.normalise(key)),
              setting("ANSIBLE_" + Ascii.toUpperCase(key), "ssh_connection", Ini.normalise(key)));
      if (args != null) {
        argv.addAll(args.isKnown() ? Words.split(args) : List.of(args.asWords()));
      }
    }
    argv.add(
        Objects.requireNonNullElse(
            Settings.first(settings.get("ansible_host"), settings.get("ansible_ssh_host")),
            literal(Text.of(name))));
    call.launch(argv).via("the inventory").delegate();
  }

  private static Text literal(Text value) {
    return value.contains("{{") ? Text.unknown("a template of Ansible") : value;
  }
}
