package dev.hostgate.tool.code;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Python's imports: modules and packages beside the script, in PYTHONPATH and in the project. */
final class PythonModules extends ModuleLoader {
  private static final Splitter DOTS = Splitter.on('.').omitEmptyStrings();
  private static final String MAIN = "__main__";

  private final Map<FileRef, FieldMap> loaded = new HashMap<>();
  private final IdentityHashMap<FieldMap, FileRef> packageFolders = new IdentityHashMap<>();
  private @Nullable FileRef scriptFolder;

  PythonModules(EvaluationContext execution) {
    super(execution);
  }

  @Override
  void runInline(String code) {
    startIn(execution.call.cwd());
    run(code, scope(FieldMap.object(), null, MAIN));
  }

  @Override
  void runMain(List<FileRef> files) {
    FileRef script = files.get(0);
    script = script.isDirectory() ? script.resolve("__main__.py") : script;
    LexicalScope scope = scope(FieldMap.object(), script, MAIN);
    if (isFile(script)) {
      startIn(folderOf(scope));
      run(script, scope);
    }
  }

  @Override
  void runMain(String name) {
    startIn(execution.call.cwd());
    String path = name.replace('.', '/');
    for (FileRef root : searchPath) {
      for (FileRef file :
          List.of(root.resolve(path + "/__main__.py"), root.resolve(path + ".py"))) {
        if (isFile(file)) {
          run(file, scope(FieldMap.object(), file, MAIN));
          return;
        }
      }
    }
  }

  /** The working folder and its {@code src} stand for a project that is installed as editable. */
  private void startIn(FileRef folder) {
    scriptFolder = folder;
    addSearchPath(folder.path());
    PartialString variable = execution.call.envForGuess("PYTHONPATH");
    if (variable != null) {
      variable.split(':').forEach(this::addSearchPath);
    }
    addSearchPath(PartialString.of("."));
    addSearchPath(PartialString.of("src"));
  }

  private static LexicalScope scope(FieldMap variables, @Nullable FileRef file, String name) {
    LexicalScope scope = new LexicalScope(variables, null, file);
    scope.define("__name__", CodeValues.string(name));
    scope.define("__file__", file == null ? CodeValue.UNKNOWN : CodeValues.string(file.path()));
    return scope;
  }

  @Override
  CodeValue load(String module, @Nullable String member, LexicalScope scope) {
    int dots = module.length() - CharMatcher.is('.').trimLeadingFrom(module).length();
    CodeValue found =
        dots == 0 ? null : packageIn(folderOf(scope).resolve("../".repeat(dots - 1) + "."));
    for (String name : DOTS.split(module)) {
      found = found == null ? topLevel(name) : submodule(found, name);
    }
    if (found == null) {
      return CodeValue.UNKNOWN;
    }
    boolean defined =
        found instanceof FieldMap fields && member != null && fields.find(member) != null;
    return member == null || member.equals("*") || defined
        ? member(found, member, scope)
        : submodule(found, member);
  }

  /** A library that the table knows is taken from the table, also in that library's own project. */
  private CodeValue topLevel(String name) {
    CodeValue library = new CodeValue.Library(execution.table.global(name), null);
    if (execution.table.isStandard(name)) {
      return library;
    }
    if (execution.table.knows(name)) {
      FileRef own = scriptFolder == null ? null : scriptFolder.resolve(name + ".py");
      return own != null && isFile(own) ? moduleIn(own) : library;
    }
    for (FileRef root : List.copyOf(searchPath)) {
      CodeValue found = find(root, name);
      if (found != null) {
        return found;
      }
    }
    // The wildcards of the table apply to its members.
    return CodeValue.UNKNOWN;
  }

  private CodeValue submodule(CodeValue owner, String name) {
    if (owner instanceof FieldMap fields && packageFolders.get(fields) != null) {
      CodeValue found = find(packageFolders.get(fields), name);
      if (found != null) {
        fields.values.putIfAbsent(name, found);
        return found;
      }
    }
    return execution.members.get(owner, name);
  }

  private @Nullable CodeValue find(FileRef folder, String name) {
    if (!folder.path().isKnown() || !PartialString.of(name).isKnown()) {
      return null;
    }
    FileRef file = folder.resolve(name + ".py");
    if (isFile(file)) {
      return moduleIn(file);
    }
    return folder.resolve(name).isDirectory() ? packageIn(folder.resolve(name)) : null;
  }

  private FieldMap packageIn(FileRef folder) {
    FileRef file = folder.resolve("__init__.py");
    FieldMap module = loaded.get(file);
    if (module == null) {
      module = FieldMap.object();
      packageFolders.put(module, folder);
      start(file, module);
    }
    return module;
  }

  private FieldMap moduleIn(FileRef file) {
    FieldMap module = loaded.get(file);
    if (module == null) {
      module = FieldMap.object();
      start(file, module);
    }
    return module;
  }

  private void start(FileRef file, FieldMap module) {
    loaded.put(file, module);
    run(file, scope(module, file, file.name()));
  }
}
