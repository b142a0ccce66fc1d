package dev.hostgate.tool.code;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.tool.code.value.PathValues;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ruby's {@code require} and {@code require_relative}. All files share one set of names. */
final class RubyFiles extends ModuleLoader {
  private final FieldMap globals = FieldMap.object();
  private final Set<FileRef> loaded = new HashSet<>();

  RubyFiles(EvaluationContext execution) {
    super(execution);
    globals.values.put(Ast.SELF, globals);
  }

  @Override
  void runInline(String code) {
    run(code, new LexicalScope(globals, null, null));
  }

  @Override
  void runMain(List<FileRef> files) {
    FileRef script = files.get(0);
    globals.values.put("$0", CodeValues.string(script.path()));
    globals.values.put("$PROGRAM_NAME", CodeValues.string(script.path()));
    runOnce(script);
  }

  @Override
  CodeValue load(String module, @Nullable String member, LexicalScope scope) {
    if (execution.table.knows(module)) {
      return execution.libraries.imported(module, scope);
    }
    String name = module.endsWith(".rb") ? module : module + ".rb";
    FileRef folder = module.startsWith(".") ? folderOf(scope) : execution.call.file("lib");
    if (isFile(folder.resolve(name))) {
      runOnce(folder.resolve(name));
    }
    return CodeValue.UNKNOWN;
  }

  private void runOnce(FileRef file) {
    if (loaded.add(file)) {
      FieldMap place = FieldMap.object();
      place.values.put("__FILE__", CodeValues.string(file.path()));
      place.values.put("__dir__", PathValues.parent(CodeValues.string(file.path())));
      run(file, new LexicalScope(globals, new LexicalScope(place, null, file), file));
    }
  }
}
