package dev.hostgate.tool.tasks.taskfile;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Taskfile, with the tasks and variables of those that it includes. */
final class Taskfile {
  static final List<String> NAMES =
      List.of(
          "Taskfile.yml",
          "taskfile.yml",
          "Taskfile.yaml",
          "taskfile.yaml",
          "Taskfile.dist.yml",
          "taskfile.dist.yml",
          "Taskfile.dist.yaml",
          "taskfile.dist.yaml");

  /**
   * One file, as it was included.
   *
   * @param namespace empty, or ending with a colon
   * @param folder where its tasks run
   * @param variables those of the include, and then the file's own
   */
  record Part(FileRef file, String namespace, FileRef folder, List<DocumentNode> variables) {}

  /** A task under its full name. */
  record Definition(String name, DocumentNode data, Part part) {}

  /** A variable of the top level of a file, with the folder in which its command runs. */
  record Variable(DocumentNode definition, FileRef folder) {}

  /** As in Task, those of an included file replace the including file's for all tasks. */
  final Map<String, Variable> variables = new LinkedHashMap<>();

  final Map<String, DocumentNode> environment = new LinkedHashMap<>();
  final Map<String, Definition> tasks = new LinkedHashMap<>();
  final Map<String, Definition> aliases = new HashMap<>();
  final Part root;
  final DocumentNode data;

  private final TemplateFunctions functions;

  Taskfile(FileRef file, FileRef folder, TemplateFunctions functions) {
    this.functions = functions;
    this.root = new Part(file, "", folder, List.of());
    this.data = TaskFiles.read(file, DocumentFormat.YAML);
    add(root, data, List.of(""));
  }

  /** Returns a file that is named, or the Taskfile in a folder. */
  static @Nullable FileRef at(FileRef place) {
    return place.isFile() ? place : TaskFiles.first(place, NAMES);
  }

  /** Reports the download of a remote Taskfile, whose tasks cannot be read. */
  static boolean isRemote(TemplateFunctions functions, PartialString path, String via) {
    boolean remote = Url.isNetworkUrl(path) || path.startsWith("git@");
    if (remote) {
      functions.call().opaque();
      ProxySelection.GO.fetch(
          functions.call(),
          path.startsWith("git@") ? PartialString.of("ssh://").plus(path.split(':').get(0)) : path,
          via);
    }
    return remote;
  }

  private void add(Part part, DocumentNode file, List<String> prefixes) {
    functions.budget().enter();
    file.get("vars")
        .entries()
        .forEach((name, value) -> variables.put(name, new Variable(value, part.folder)));
    environment.putAll(file.get("env").entries());
    file.get("tasks")
        .entries()
        .forEach(
            (name, task) -> {
              Definition definition = new Definition(part.namespace + name, task, part);
              tasks.putIfAbsent(definition.name, definition);
              for (String prefix : prefixes) {
                functions.budget().work();
                aliases.put(prefix + name, definition);
                task.get("aliases")
                    .texts()
                    .forEach(alias -> aliases.put(prefix + alias, definition));
                if (name.equals("default") && !prefix.isEmpty()) {
                  aliases.put(prefix.substring(0, prefix.length() - 1), definition);
                }
              }
            });
    file.get("includes")
        .entries()
        .forEach((name, include) -> include(part, file, name, include, prefixes));
    functions.budget().leave();
  }

  private void include(
      Part parent,
      DocumentNode parentData,
      String name,
      DocumentNode include,
      List<String> prefixes) {
    TaskVariables known = new TaskVariables(functions, new HashMap<>());
    parentData.get("vars").entries().forEach((key, value) -> known.set(key, known.render(value)));
    PartialString path = known.render(include.text() == null ? include.get("taskfile") : include);
    if (isRemote(functions, path, "the include in " + include.origin())) {
      return;
    }
    FileRef beside = TaskFiles.folderOf(parent.file);
    FileRef file =
        at(path.startsWith("~/") ? functions.call().fileWithTilde(path) : beside.resolve(path));
    if (file == null) {
      if (include.get("optional").isTrue()) {
        return;
      }
      throw new UnreadableTaskFileException();
    }
    DocumentNode included = TaskFiles.read(file, DocumentFormat.YAML);
    boolean flat = include.get("flatten").isTrue();
    List<String> longer = new ArrayList<>();
    for (String prefix : prefixes) {
      longer.add(flat ? prefix : prefix + name + ":");
      include.get("aliases").texts().forEach(alias -> longer.add(prefix + alias + ":"));
      functions.budget().text(longer.size());
    }
    List<DocumentNode> scopes = new ArrayList<>(parent.variables);
    FileRef folder = parent.folder;
    if (include.text() == null) {
      scopes.addAll(List.of(include.get("vars"), included.get("vars")));
      folder = beside.resolve(known.render(include.get("dir")));
    }
    add(new Part(file, longer.get(0), folder, scopes), included, longer);
  }
}
