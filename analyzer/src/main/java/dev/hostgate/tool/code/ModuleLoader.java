package dev.hostgate.tool.code;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one language finds and runs a program's files. Installed packages are never read. */
abstract class ModuleLoader {
  private static final int MAX_SEARCH_PATH = 16;

  final EvaluationContext execution;
  final List<FileRef> searchPath = new ArrayList<>();

  ModuleLoader(EvaluationContext execution) {
    this.execution = execution;
  }

  abstract void runInline(String code);

  abstract void runMain(List<FileRef> files);

  /** Runs a module by its name. */
  void runMain(String name) {
    runMain(List.of(execution.call.file(name)));
  }

  /** Runs a module if it has not run yet, and returns it or its member. */
  @CanIgnoreReturnValue
  abstract CodeValue load(String module, @Nullable String member, LexicalScope scope);

  /** Returns the object that stands for the module which was started. */
  CodeValue mainModule() {
    return CodeValue.UNKNOWN;
  }

  final void addSearchPath(PartialString folder) {
    if (folder.isKnown() && searchPath.size() < MAX_SEARCH_PATH) {
      searchPath.add(execution.call.file(folder));
    }
  }

  /** Returns the folder that the relative imports of a scope start from. */
  final FileRef folderOf(LexicalScope scope) {
    FileRef folder = scope.file() == null ? null : scope.file().parent();
    return folder == null ? execution.call.cwd() : folder;
  }

  /** Runs a file, unless it is missing or beyond the limits. */
  final void run(FileRef file, LexicalScope scope) {
    PartialString source = execution.files.read(file);
    if (source != null) {
      execution.evaluator.run(SyntaxTreeCache.parse(execution.language, source.chars()), scope);
    }
  }

  final void run(String source, LexicalScope scope) {
    execution.evaluator.run(execution.language.parse(source), scope);
  }

  /** Returns a module's member, or for {@code *} declares all of them in {@code scope}. */
  final CodeValue member(CodeValue module, @Nullable String member, LexicalScope scope) {
    if (member == null) {
      return module;
    }
    if (!member.equals("*")) {
      return execution.members.get(module, member);
    }
    for (CodeValue at = module; at instanceof FieldMap fields; at = fields.parent) {
      execution.budget.spend(fields.values.size());
      for (String name : List.copyOf(fields.values.keySet())) {
        scope.variables().values.putIfAbsent(name, execution.members.get(module, name));
      }
    }
    if (module instanceof CodeValue.Library library) {
      execution
          .table
          .membersOf(library.name())
          .forEach(name -> scope.define(name, execution.members.get(module, name)));
    }
    return CodeValue.UNKNOWN;
  }

  /** Tells whether a path is worth looking at, and charges for the look. */
  final boolean isFile(FileRef file) {
    execution.budget.spend(1);
    return file.path().isKnown() && file.isFile();
  }
}
