package dev.hostgate.tool.tasks.just;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A justfile, with what it imports. */
final class JustModule {
  final FileRef file;

  /** A setting without a value has the string {@code true}. */
  final Map<String, List<JustExpression>> settings = new HashMap<>();

  final Map<String, JustExpression> variables = new LinkedHashMap<>();
  final Set<String> exported = new HashSet<>();
  final Set<String> unexported = new HashSet<>();
  final Map<String, String> aliases = new HashMap<>();
  final Map<String, JustRecipe> recipes = new LinkedHashMap<>();
  final Map<String, JustModule> modules = new LinkedHashMap<>();

  JustModule(FileRef file) {
    this.file = file;
  }

  FileRef folder() {
    return TaskFiles.folderOf(file);
  }

  boolean isOn(String setting) {
    List<JustExpression> value = settings.get(setting);
    return value != null && value.stream().noneMatch(each -> each.text().equals("false"));
  }

  /** Returns the recipe that runs when none is named, or null if there is none at all. */
  @Nullable JustRecipe defaultRecipe() {
    return recipes.values().stream()
        .filter(recipe -> recipe.has("default"))
        .findFirst()
        .or(() -> recipes.values().stream().findFirst())
        .orElse(null);
  }

  JustModule module(String name) {
    JustModule module = modules.get(name);
    if (module == null) {
      throw new UnreadableTaskFileException();
    }
    return module;
  }
}
