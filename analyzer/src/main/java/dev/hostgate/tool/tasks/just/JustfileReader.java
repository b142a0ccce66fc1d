package dev.hostgate.tool.tasks.just;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.TaskPlatform;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the items of one justfile into a module. */
final class JustfileReader {
  private static final Set<String> SYSTEMS =
      Set.of(
          "linux",
          "macos",
          "unix",
          "windows",
          "openbsd",
          "freebsd",
          "netbsd",
          "dragonfly",
          "android");

  private static final Set<String> ATTRIBUTES =
      SubcommandArguments.names(
          """
          arg confirm default doc env exit-message extension group metadata no-cd no-exit-message
          no-quiet parallel positional-arguments private script working-directory
          """);
  private static final Set<String> SETTINGS =
      SubcommandArguments.names(
          """
          allow-duplicate-recipes allow-duplicate-variables dotenv-filename dotenv-load dotenv-override
          dotenv-path dotenv-required export fallback guards ignore-comments lazy no-cd no-exit-message
          positional-arguments quiet script-interpreter shell tempdir unstable windows-powershell
          windows-shell working-directory
          """);

  /** A keyword is one only where the line is no recipe of that name. */
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(alias|export|eager|set)\\s++[\\w-]++\\s*+:=|(set|unexport|mod\\??)\\s++[\\w-]++\\s*+(?:$|#|x?['\"])"
              + "|(import\\??)\\s*+x?['\"]|([\\w-]++)\\s*+:=");

  private final ToolCall call;
  private final TaskBudget budget;
  private final JustModule module;
  private final Set<FileRef> imported;
  private final FileRef file;
  private final JustScanner in;
  private final List<FileRef> imports = new ArrayList<>();
  private Map<String, List<JustExpression>> attributes = new HashMap<>();

  private JustfileReader(
      ToolCall call, TaskBudget budget, JustModule module, Set<FileRef> imported, FileRef file) {
    this.call = call;
    this.budget = budget;
    this.module = module;
    this.imported = imported;
    this.file = file;
    this.in = new JustScanner(TaskFiles.read(file), file.toString(), budget);
  }

  static JustModule read(ToolCall call, TaskBudget budget, FileRef file) {
    JustModule module = new JustModule(file);
    budget.nested(
        new JustfileReader(call, budget, module, new HashSet<>(Set.of(file)), file)::read);
    return module;
  }

  private void read() {
    while (!in.isAtEnd()) {
      if (in.skip("[")) {
        attributes();
      } else if (!in.skip("\n")) {
        item();
        attributes = new HashMap<>();
      }
    }
    for (FileRef other : imports) {
      // What the importing file defines wins.
      Map<String, JustRecipe> recipes = new HashMap<>(module.recipes);
      Map<String, JustExpression> variables = new HashMap<>(module.variables);
      if (imported.add(other)) {
        budget.nested(new JustfileReader(call, budget, module, imported, other)::read);
      }
      module.recipes.putAll(recipes);
      module.variables.putAll(variables);
    }
  }

  private void attributes() {
    do {
      String name = in.name();
      flagUnless(ATTRIBUTES.contains(name) || SYSTEMS.contains(name));
      List<JustExpression> arguments =
          attributes.computeIfAbsent(name, unused -> new ArrayList<>());
      if (name.equals("arg")) {
        String rest = in.restOfLine();
        arguments.add(JustExpression.string(rest));
        in.advance(rest.length());
        return;
      } else if (in.skip("(")) {
        arguments.addAll(in.list(")"));
      } else if (in.skip(":")) {
        arguments.add(in.value());
      }
    } while (in.skip(","));
    in.expect("]");
  }

  private void item() {
    Matcher statement = STATEMENT.matcher(in.restOfLine());
    if (!statement.lookingAt()) {
      recipe();
      return;
    }
    String keyword = statement.group(4) == null ? in.name() : "";
    boolean optional = in.skip("?");
    switch (keyword) {
      case "import" -> {
        FileRef other = named();
        if (!optional || other.exists()) {
          imports.add(other);
        }
      }
      case "mod" -> submodule(in.name(), optional);
      case "set" -> setting(in.name());
      case "unexport" -> module.unexported.add(in.name());
      default -> {
        String name = in.name();
        in.expect(":=");
        if (keyword.equals("alias")) {
          module.aliases.put(name, in.path());
        } else {
          module.variables.put(name, in.expression());
        }
        if (keyword.equals("export")) {
          module.exported.add(name);
        }
      }
    }
    in.expect("\n");
  }

  private FileRef named() {
    JustExpression path = in.value();
    String written = path.operands().isEmpty() ? path.text() : path.operands().get(0).text();
    if (!path.operands().isEmpty() && written.contains("$")) {
      throw new UnreadableTaskFileException();
    }
    return written.startsWith("~/")
        ? call.home().resolve(written.substring(2))
        : TaskFiles.folderOf(file).resolve(written);
  }

  private void submodule(String name, boolean optional) {
    FileRef folder = TaskFiles.folderOf(file);
    FileRef place = in.sees("\n") ? folder.resolve(name + ".just") : named();
    FileRef inside = place.isDirectory() ? place : folder.resolve(name);
    FileRef source =
        place.isFile()
            ? place
            : TaskFiles.first(inside, List.of("mod.just", "justfile", "Justfile", ".justfile"));
    if (source != null) {
      module.modules.put(name, read(call, budget, source));
    } else if (!optional) {
      throw new UnreadableTaskFileException();
    }
  }

  private void setting(String name) {
    List<JustExpression> value = List.of(JustExpression.string("true"));
    if (in.skip(":=")) {
      value = in.skip("[") ? in.list("]") : List.of(in.expression());
    }
    flagUnless(SETTINGS.contains(name));
    module.settings.put(name, value);
  }

  /** What a later version of just adds may run anything. */
  private void flagUnless(boolean known) {
    if (!known) {
      call.opaque();
    }
  }

  private void recipe() {
    in.skip("@");
    String name = in.name();
    List<JustRecipe.Parameter> parameters = new ArrayList<>();
    while (!in.skip(":")) {
      boolean variadic = in.skip("+") || in.skip("*");
      boolean exported = in.skip("$");
      parameters.add(
          new JustRecipe.Parameter(
              in.name(), variadic, exported, in.skip("=") ? in.value() : null));
    }
    List<JustRecipe.Dependency> before = dependencies();
    List<JustRecipe.Dependency> after = in.skip("&&") ? dependencies() : List.of();
    in.expect("\n");
    JustRecipe recipe = new JustRecipe(name, attributes, parameters, before, after, body());
    if (SYSTEMS.stream().noneMatch(recipe::has)
        || recipe.has("unix")
        || recipe.has(TaskPlatform.name("macos"))) {
      module.recipes.put(name, recipe);
    }
  }

  private List<JustRecipe.Dependency> dependencies() {
    List<JustRecipe.Dependency> dependencies = new ArrayList<>();
    while (in.seesName() || in.sees("(")) {
      boolean withArguments = in.skip("(");
      dependencies.add(
          new JustRecipe.Dependency(in.path(), withArguments ? in.list(")") : List.of()));
    }
    return dependencies;
  }

  private List<JustRecipe.Line> body() {
    List<JustRecipe.Line> lines = new ArrayList<>();
    int indent = Integer.MAX_VALUE;
    while (!in.isAtEnd()) {
      String line = in.restOfLine();
      int blanks = line.length() - line.stripLeading().length();
      if (blanks == 0 && !line.isEmpty()) {
        break;
      }
      if (line.isBlank() && lines.isEmpty()) {
        in.advance(line.length() + 1);
      } else {
        indent = lines.isEmpty() ? blanks : indent;
        in.advance(Math.min(blanks, indent));
        String place = in.place();
        lines.add(new JustRecipe.Line(in.interpolatedLine(), place));
      }
    }
    return lines;
  }
}
