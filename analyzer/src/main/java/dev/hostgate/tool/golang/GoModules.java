package dev.hostgate.tool.golang;

import com.google.common.collect.Iterables;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The main modules of a go command: one go.mod, or those that a go.work uses. */
final class GoModules {
  private static final int MAX_PATH = 1024;

  private final List<GoFile> modules = new ArrayList<>();
  private final @Nullable GoFile work;

  GoModules(ToolCall call, FileRef folder, @Nullable PartialString modfile) {
    PartialString named = call.firstEnv("GOWORK");
    FileRef workFile;
    if (named == null || named.is("auto")) {
      workFile = folder.findUpward("go.work");
    } else {
      workFile = named.is("off") ? null : call.file(named);
    }
    work = workFile == null ? null : new GoFile(call, workFile);
    if (work != null) {
      for (GoFile.Directive use : work.all("use")) {
        call.step();
        modules.add(new GoFile(call, work.folder().resolve(use.first()).resolve("go.mod")));
      }
    }
    FileRef nearest = modfile == null ? folder.findUpward("go.mod") : folder.resolve(modfile);
    if (nearest != null) {
      GoFile module = new GoFile(call, nearest);
      if (modules.stream().noneMatch(each -> each.folder().path().equals(module.folder().path()))) {
        modules.add(module);
      }
    }
  }

  boolean isMissing() {
    return modules.isEmpty();
  }

  /** Returns the file that chooses the toolchain and has the vendor folder beside it. */
  @Nullable GoFile root() {
    return work != null ? work : Iterables.getFirst(modules, null);
  }

  boolean isVendored() {
    GoFile root = root();
    return root != null
        && root.folder().resolve("vendor").isDirectory()
        && root.all("go").stream().anyMatch(go -> GoToolchain.compare(go.first(), "1.14") >= 0);
  }

  /** Returns the paths of the modules that must be downloaded, after replacement. */
  List<PartialString> requirements() {
    Set<String> own = ownPaths();
    Map<String, GoFile.Directive> replacements = replacements();
    List<PartialString> paths = new ArrayList<>();
    for (GoFile module : modules) {
      for (GoFile.Directive required : module.all("require")) {
        GoFile.Directive replacement =
            replacements.getOrDefault(
                String.join(" ", required.words()), replacements.get(required.first()));
        if (replacement == null && !own.contains(required.first())) {
          paths.add(PartialString.of(required.first()).from("require in " + required.origin()));
        } else if (replacement != null && !isLocal(target(replacement))) {
          paths.add(
              PartialString.of(target(replacement)).from("replace in " + replacement.origin()));
        }
      }
    }
    return paths;
  }

  /** Returns the imports that no known module provides, which go would have to look up. */
  List<PartialString> unprovidedImports(ToolCall call) {
    Set<String> provided = ownPaths();
    Set<PartialString> imports = new LinkedHashSet<>();
    Set<FileRef> folders = new LinkedHashSet<>();
    for (GoFile module : modules) {
      module.all("require").forEach(required -> provided.add(required.first()));
      module
          .all("tool")
          .forEach(tool -> imports.add(PartialString.of(tool.first()).from(tool.origin())));
      folders.add(module.folder());
      for (GoFile.Directive replacement : module.all("replace")) {
        if (isLocal(target(replacement))) {
          provided.add(replacement.first());
          folders.add(module.folder().resolve(target(replacement)));
        }
      }
    }
    folders.forEach(folder -> imports.addAll(GoImports.below(call, folder)));
    return imports.stream().filter(path -> !isProvided(path.chars(), provided)).toList();
  }

  boolean owns(PartialString path) {
    return isProvided(path.chars(), ownPaths());
  }

  private static boolean isProvided(String path, Set<String> modulePaths) {
    for (int end = Math.min(path.length(), MAX_PATH);
        end > 0;
        end = path.lastIndexOf('/', end - 1)) {
      if (modulePaths.contains(path.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  private Set<String> ownPaths() {
    Set<String> paths = new HashSet<>();
    modules.forEach(module -> module.all("module").forEach(name -> paths.add(name.first())));
    return paths;
  }

  /** Returns each replacement under its left side: a path, or a path and a version. */
  private Map<String, GoFile.Directive> replacements() {
    Map<String, GoFile.Directive> replacements = new HashMap<>();
    for (GoFile file : Iterables.concat(modules, work == null ? List.of() : List.of(work))) {
      for (GoFile.Directive replacement : file.all("replace")) {
        int arrow = replacement.words().indexOf("=>");
        if (arrow > 0) {
          replacements.put(String.join(" ", replacement.words().subList(0, arrow)), replacement);
        }
      }
    }
    return replacements;
  }

  private static String target(GoFile.Directive replacement) {
    List<String> words = replacement.words();
    return words.get(Math.min(words.indexOf("=>") + 1, words.size() - 1));
  }

  private static boolean isLocal(String path) {
    return path.startsWith(".") || path.startsWith("/");
  }
}
