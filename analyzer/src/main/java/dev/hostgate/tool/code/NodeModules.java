package dev.hostgate.tool.code;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.tool.code.value.PathValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** JavaScript's imports: CommonJS and ES modules by a relative path or an alias of TypeScript's. */
final class NodeModules extends ModuleLoader {
  private static final List<String> ENDINGS =
      List.of("", ".js", ".ts", ".mjs", ".cjs", ".tsx", ".json", "/index.js", "/index.ts");
  private static final String EXPORTS = "exports";

  /** Each file's {@code module} object. */
  private final Map<FileRef, FieldMap> loaded = new HashMap<>();

  private final FieldMap main = FieldMap.object();
  private @Nullable DocumentNode compilerOptions;

  NodeModules(EvaluationContext execution) {
    super(execution);
  }

  @Override
  void runInline(String code) {
    execution.options.omitScriptName();
    run(code, scope(main, null));
  }

  @Override
  void runMain(List<FileRef> files) {
    FileRef start = files.get(0);
    if (start.isDirectory()) {
      DocumentNode manifest =
          execution.files.read(start.resolve("package.json"), DocumentFormat.JSON);
      start = start.resolve(manifest.get("main").textOr("index"));
    }
    FileRef file = resolve(start);
    if (file != null) {
      loaded.put(file, main);
      run(file, scope(main, file));
    }
  }

  @Override
  CodeValue mainModule() {
    return main;
  }

  /** Every top-level name counts as exported, so {@code export} needs no account of its own. */
  private LexicalScope scope(FieldMap module, @Nullable FileRef file) {
    LexicalScope outer = new LexicalScope(FieldMap.object(), null, file);
    LexicalScope scope = outer.inner();
    CodeValue exports = new FieldMap(FieldMap.Kind.OBJECT, scope.variables());
    CodeValue path =
        CodeValues.string((file == null ? execution.call.file("[eval]") : file).path());
    module.values.put(EXPORTS, exports);
    outer.define("module", module);
    outer.define(EXPORTS, exports);
    outer.define("__filename", path);
    outer.define("__dirname", PathValues.parent(path));
    FieldMap meta = FieldMap.object();
    meta.values.put("url", path);
    meta.values.put("dirname", PathValues.parent(path));
    meta.values.put(
        "main", module.equals(main) ? CodeValue.Constant.TRUE : CodeValue.Constant.FALSE);
    FieldMap keyword = FieldMap.object();
    keyword.values.put("meta", meta);
    outer.define("import", keyword);
    return scope;
  }

  @Override
  CodeValue load(String module, @Nullable String member, LexicalScope scope) {
    String name = Strings.CS.removeStart(Strings.CS.removeStart(module, "node:"), "npm:");
    CodeValue found;
    if (name.startsWith(".") || name.startsWith("/")) {
      found = exportsOf(resolve(folderOf(scope).resolve(name)));
    } else if (execution.table.knows(name)) {
      found = execution.libraries.imported(name, scope);
    } else {
      found = execution.table.isStandard(name) ? CodeValue.UNKNOWN : exportsOf(aliased(name));
    }
    // The default export of a CommonJS module is the whole of it.
    boolean whole =
        "default".equals(member) && found instanceof FieldMap f && f.find("default") == null;
    return whole ? found : member(found, member, scope);
  }

  private CodeValue exportsOf(@Nullable FileRef file) {
    if (file == null || file.path().contains("/node_modules/")) {
      return CodeValue.UNKNOWN;
    }
    FieldMap module = loaded.get(file);
    if (module == null) {
      module = FieldMap.object();
      loaded.put(file, module);
      if (file.name().endsWith(".json")) {
        DocumentNode data = execution.files.read(file, DocumentFormat.JSON);
        module.values.put(
            EXPORTS, data.isPresent() ? CodeValues.of(data, execution.budget) : CodeValue.UNKNOWN);
      } else {
        run(file, scope(module, file));
      }
    }
    return module.values.getOrDefault(EXPORTS, CodeValue.UNKNOWN);
  }

  private @Nullable FileRef resolve(FileRef written) {
    String path = written.path().chars();
    List<String> candidates = new ArrayList<>();
    ENDINGS.forEach(ending -> candidates.add(path + ending));
    if (path.endsWith("js")) {
      // TypeScript names the file that it would compile to.
      candidates.add(1, Strings.CS.removeEnd(path, "js") + "ts");
    }
    return candidates.stream()
        .map(execution.call::file)
        .filter(this::isFile)
        .findFirst()
        .orElse(null);
  }

  /** Follows {@code paths} in the working folder's tsconfig.json. */
  private @Nullable FileRef aliased(String name) {
    if (compilerOptions == null) {
      compilerOptions =
          execution
              .files
              .read(execution.call.file("tsconfig.json"), DocumentFormat.JSON)
              .get("compilerOptions");
    }
    FileRef base = execution.call.file(compilerOptions.get("baseUrl").textOr("."));
    for (Map.Entry<String, DocumentNode> alias :
        compilerOptions.get("paths").entries().entrySet()) {
      execution.budget.spend(1);
      String prefix = StringUtils.substringBefore(alias.getKey(), '*');
      if (alias.getKey().endsWith("*") ? name.startsWith(prefix) : name.equals(prefix)) {
        for (String target : alias.getValue().texts()) {
          FileRef file =
              resolve(base.resolve(target.replace("*", name.substring(prefix.length()))));
          if (file != null) {
            return file;
          }
        }
      }
    }
    return null;
  }
}
