package dev.hostgate.tool.python;

import com.google.common.base.Ascii;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** pip's settings: its options, over {@code PIP_*}, over every pip.conf. */
final class PipConfig {
  private static final Set<String> ROUTING_KEYS = ToolTables.names("python/pip", "routingKeys");

  private final ToolCall call;
  private final ParsedOptions options;
  private final boolean isolated;
  private final Map<String, PartialString> stored = new HashMap<>();

  PipConfig(ToolCall call, ParsedOptions options, String command) {
    this.call = call;
    this.options = options;
    this.isolated = options.has("--isolated");
    List<IniFile> files = files().stream().map(file -> IniFile.read(call, file)).toList();
    // A command's section in any file beats [global] in every file.
    for (String section : List.of("global", command)) {
      Map<String, PartialString> merged = new HashMap<>();
      files.forEach(file -> merged.putAll(file.section(section)));
      merged.values().removeIf(PartialString::isEmpty);
      stored.putAll(merged);
    }
  }

  /** Returns the files, weakest first. */
  private List<FileRef> files() {
    PartialString named = call.firstEnv("PIP_CONFIG_FILE");
    List<FileRef> files = new ArrayList<>();
    if (named != null && named.is("/dev/null")) {
      return files;
    }
    for (PartialString folder :
        Objects.requireNonNullElse(call.firstEnv("XDG_CONFIG_DIRS"), PartialString.of("/etc/xdg"))
            .split(':')) {
      files.add(call.file(folder).resolve("pip/pip.conf"));
    }
    files.add(call.file("/etc/pip.conf"));
    files.add(call.file("/Library/Application Support/pip/pip.conf"));
    if (!isolated && (named == null || !call.file(named).exists())) {
      files.add(call.home().resolve(".pip/pip.conf"));
      files.add(userFile(call));
      files.add(call.home().resolve("Library/Application Support/pip/pip.conf"));
    }
    FileRef site = siteFile(call);
    if (site != null) {
      files.add(site);
    }
    if (named != null) {
      files.add(call.file(named));
    }
    return files;
  }

  private static FileRef userFile(ToolCall call) {
    return call.configHome().resolve("pip/pip.conf");
  }

  /** Returns the file at the top of the environment that pip is installed in. */
  private static @Nullable FileRef siteFile(ToolCall call) {
    FileRef program = call.executable();
    FileRef own = VirtualEnvironment.around(program);
    if (own != null) {
      return own.resolve("pip.conf");
    }
    PartialString active = call.firstEnv("VIRTUAL_ENV", "CONDA_PREFIX");
    if (active != null) {
      // The active environment has no pip so far. It may get one, or the system's may run.
      FileRef file = call.file(active).resolve("pip.conf");
      if (!file.exists() || call.either()) {
        return file;
      }
    }
    return program == null || !program.path().isKnown() ? null : program.resolve("../../pip.conf");
  }

  /** Carries out {@code pip config set} or {@code unset}. */
  static void change(ToolCall call, ParsedOptions options) {
    List<PartialString> operands = options.operands();
    String action = operands.size() < 2 ? "" : operands.get(0).chars();
    if (!action.equals("unset") && !(action.equals("set") && operands.size() > 2)) {
      return;
    }
    PartialString name = operands.get(1);
    String key = StringUtils.substringAfter(name.chars(), ".");
    FileRef site = siteFile(call);
    FileRef file = userFile(call);
    if (options.has("--global")) {
      file = call.file("/etc/pip.conf");
    } else if (site != null && !options.has("--user") && (options.has("--site") || site.exists())) {
      file = site;
    }
    if (!name.isKnown()) {
      file.append(name);
    } else if (ROUTING_KEYS.contains(IniFile.normalise(key))) {
      call.successConfirmsWrites();
      IniFile.set(
          file,
          StringUtils.substringBefore(name.chars(), "."),
          key,
          action.equals("set") ? operands.get(2) : null);
    }
  }

  /** Returns what a variable or a file says, under any of an option's long names. */
  @Nullable PartialString configured(String... keys) {
    for (String key : isolated ? new String[0] : keys) {
      PartialString value =
          PythonSettingValues.variable(call, "PIP_" + Ascii.toUpperCase(key).replace('-', '_'));
      if (value != null) {
        return value;
      }
    }
    return Stream.of(keys).map(stored::get).filter(Objects::nonNull).findFirst().orElse(null);
  }

  @Nullable PartialString value(String... keys) {
    PartialString given = options.value("--" + keys[0]);
    return given == null ? configured(keys) : given.from("--" + keys[0]);
  }

  /** Returns a list, to which the command line adds. */
  List<PartialString> values(String key) {
    List<PartialString> all = new ArrayList<>(PythonSettingValues.words(configured(key)));
    options.values("--" + key).forEach(given -> all.add(given.from("--" + key)));
    return all;
  }

  boolean isOn(String key) {
    return options.has("--" + key) || PythonSettingValues.isTrue(configured(key));
  }

  /** Starts a resolution with the indexes and the proxy that these settings name. */
  RequirementResolver newResolver() {
    RequirementResolver resolver =
        new RequirementResolver(call, RequirementResolver.InstallerRules.PIP);
    PackageIndexes indexes = resolver.indexes();
    indexes.setMainIfAbsent(value("index-url", "pypi-url"));
    values("extra-index-url").forEach(indexes::addExtra);
    values("find-links").forEach(indexes::addLinks);
    if (isOn("no-index")) {
      indexes.turnOff();
    }
    resolver.useProxy(value("proxy"));
    return resolver;
  }
}
