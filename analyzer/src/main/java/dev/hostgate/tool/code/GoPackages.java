package dev.hostgate.tool.code;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CallPlace;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Go's packages: the main one, and those of its own module that it imports. */
final class GoPackages extends ModuleLoader {
  private static final Pattern MODULE = Pattern.compile("(?m)^module[ \\t]++\"?([^\\s\"]++)");
  private static final Pattern MAJOR_VERSION = Pattern.compile("/v\\d+$");

  private record SourceFile(Ast.Block tree, LexicalScope scope) {}

  private final Map<FileRef, FieldMap> loaded = new HashMap<>();
  private @Nullable FileRef moduleRoot;
  private String modulePath = "";

  GoPackages(EvaluationContext execution) {
    super(execution);
  }

  @Override
  void runInline(String code) {
    FieldMap members = FieldMap.object();
    LexicalScope scope = new LexicalScope(members, null, null);
    initialise(List.of(new SourceFile(execution.language.parse(code), scope)));
    callIfDeclared("main", scope);
  }

  @Override
  void runMain(List<FileRef> files) {
    FileRef first = files.get(0);
    FileRef manifest = (first.isDirectory() ? first : first.resolve("..")).findUpward("go.mod");
    PartialString text = manifest == null ? null : execution.files.read(manifest);
    Matcher module = MODULE.matcher(text == null ? "" : text.chars());
    if (manifest != null && module.find()) {
      moduleRoot = manifest.parent();
      modulePath = module.group(1);
    }
    FieldMap members = FieldMap.object();
    read(first.isDirectory() ? sourcesIn(first) : files, members);
    callIfDeclared("main", new LexicalScope(members, null, first));
  }

  private static List<FileRef> sourcesIn(FileRef folder) {
    return folder.glob("*.go").stream().filter(file -> !file.name().endsWith("_test.go")).toList();
  }

  private void read(List<FileRef> files, FieldMap members) {
    List<SourceFile> sources = new ArrayList<>();
    for (FileRef file : files) {
      PartialString source = execution.files.read(file);
      if (source != null) {
        sources.add(
            new SourceFile(
                execution.language.parse(source.chars()), new LexicalScope(members, null, file)));
      }
    }
    initialise(sources);
  }

  /** Go orders declarations by what they need. Running the variables' twice comes close. */
  private void initialise(List<SourceFile> sources) {
    for (boolean again : List.of(false, true)) {
      for (SourceFile source : sources) {
        for (Ast declaration : source.tree().statements()) {
          boolean type =
              declaration instanceof Ast.Assign assign && assign.value() instanceof Ast.ClassBody;
          if (!(again && type)) {
            execution.evaluator.run(declaration, source.scope());
          }
        }
        if (again) {
          callIfDeclared("init", source.scope());
        }
        source.scope().variables().values.remove("init");
      }
    }
  }

  private void callIfDeclared(String name, LexicalScope scope) {
    CodeValue function = scope.find(name);
    if (function != null) {
      execution.calls.invoke(function, CallArguments.of(), new CallPlace(scope, 0));
    }
  }

  @Override
  CodeValue load(String module, @Nullable String member, LexicalScope scope) {
    String prefix = module.startsWith(modulePath) ? modulePath : withoutVersion(modulePath);
    if (moduleRoot == null || !(module + "/").startsWith(prefix + "/")) {
      return execution.libraries.imported(module, scope);
    }
    FileRef folder = moduleRoot.resolve("." + module.substring(prefix.length()));
    FieldMap members = loaded.get(folder);
    if (members == null) {
      members = FieldMap.object();
      loaded.put(folder, members);
      read(execution.files.hasRoom() ? sourcesIn(folder) : List.of(), members);
    }
    return members;
  }

  private static String withoutVersion(String path) {
    return MAJOR_VERSION.matcher(path).replaceAll("");
  }
}
