package dev.hostgate.tool.system;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** conda's configuration. Lists add up over the files; for a single value the last file wins. */
final class Condarc {
  private static final Set<String> NAMES = Set.of(".condarc", "condarc", ".mambarc");

  private final ToolCall call;
  private final boolean readsVariables;

  /** Strongest first. */
  private final List<DocumentNode> files = new ArrayList<>();

  Condarc(ToolCall call, ParsedOptions options) {
    this.call = call;
    this.readsVariables = !options.has("--no-env");
    List<PartialString> named = options.values("--rc-file");
    if (!named.isEmpty() || options.has("--no-rc")) {
      named.forEach(path -> load(call.file(path)));
      return;
    }
    List.of("/etc/conda", "/var/lib/conda").forEach(path -> loadFolder(call.file(path)));
    FileRef program = call.which(call.program());
    if (program != null) {
      loadFolder(SettingTexts.folderOf(SettingTexts.folderOf(program)));
    }
    loadFolder(
        SettingTexts.first(options.value("--root-prefix"), call.firstEnv("MAMBA_ROOT_PREFIX")));
    loadFolder(call.firstEnv("CONDA_ROOT"));
    loadFolder(call.configHome().resolve("conda"));
    loadFolder(call.configHome().resolve("mamba"));
    loadFolder(call.home().resolve(".conda"));
    load(call.home().resolve(".condarc"));
    load(call.home().resolve(".mambarc"));
    loadFolder(SettingTexts.first(options.value("--prefix"), call.firstEnv("CONDA_PREFIX")));
    for (String variable : List.of("CONDARC", "MAMBARC")) {
      PartialString path = call.firstEnv(variable);
      if (path != null) {
        load(call.file(path));
      }
    }
  }

  @Nullable PartialString value(String... path) {
    PartialString value = path.length == 1 ? variable(path[0]) : null;
    for (DocumentNode file : files) {
      value = SettingTexts.first(value, SettingTexts.value(file.get(path), path[0]));
    }
    return value == null ? null : RepositoryValues.withHoles(value);
  }

  List<PartialString> list(String... path) {
    PartialString variable = path.length == 1 ? variable(path[0]) : null;
    List<PartialString> values =
        new ArrayList<>(
            ArgumentLists.commaSeparated(variable == null ? List.of() : List.of(variable)));
    files.forEach(file -> values.addAll(SettingTexts.values(file.get(path), path[0])));
    return Lists.transform(values, RepositoryValues::withHoles);
  }

  private @Nullable PartialString variable(String key) {
    String name = Ascii.toUpperCase(key);
    return readsVariables ? SettingTexts.variable(call, "CONDA_" + name, "MAMBA_" + name) : null;
  }

  private void loadFolder(@Nullable PartialString path) {
    if (path != null) {
      loadFolder(call.file(path));
    }
  }

  private void loadFolder(FileRef folder) {
    if (folder.exists()) {
      NAMES.forEach(name -> load(folder.resolve(name)));
      folder.glob("condarc.d/*.y*ml").forEach(this::load);
    }
  }

  private void load(FileRef file) {
    files.add(0, file.readConfig(DocumentFormat.YAML));
  }
}
