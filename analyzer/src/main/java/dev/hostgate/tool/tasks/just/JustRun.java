package dev.hostgate.tool.tasks.just;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Runs recipes, each once for the same arguments. */
final class JustRun {
  private record Found(JustScope scope, JustRecipe recipe) {}

  private final JustScope root;
  private final Map<JustModule, JustScope> scopes = new HashMap<>();
  private Set<List<Object>> done = new HashSet<>();

  JustRun(JustScope root) {
    this.root = root;
    add(root);
  }

  private void add(JustScope scope) {
    scopes.put(scope.module, scope);
    for (JustModule module : scope.module.modules.values()) {
      JustScope inner =
          new JustScope(scope.call, module, scope, scope.options, scope.budget, module.folder());
      inner.start(Map.of());
      add(inner);
    }
  }

  /** Runs what the command line names. A recipe takes as many of the next words as it can. */
  void run(List<PartialString> words) {
    Deque<PartialString> rest = new ArrayDeque<>(words);
    do {
      Found found = find(root, rest);
      List<PartialString> arguments = new ArrayList<>();
      while (!rest.isEmpty() && arguments.size() < found.recipe.mostArguments()) {
        arguments.add(rest.remove());
      }
      if (arguments.stream().anyMatch(PartialString::maySplit)) {
        root.call.opaque();
      }
      invoke(found, arguments);
    } while (!rest.isEmpty());
  }

  private Found find(JustScope start, Deque<PartialString> words) {
    JustScope scope = start;
    while (!words.isEmpty()) {
      root.budget.work();
      String word = words.remove().chars();
      String name = StringUtils.substringBefore(word, "::");
      if (word.contains("::")) {
        words.push(PartialString.of(StringUtils.substringAfter(word, "::")));
      }
      JustRecipe recipe = scope.module.recipes.get(name);
      if (recipe != null) {
        return new Found(scope, recipe);
      }
      String alias = scope.module.aliases.get(name);
      if (alias != null) {
        words.push(PartialString.of(alias));
      } else {
        scope = scopes.getOrDefault(scope.module.module(name), scope);
      }
    }
    JustRecipe recipe = scope.module.defaultRecipe();
    if (recipe == null) {
      throw new UnreadableTaskFileException();
    }
    return new Found(scope, recipe);
  }

  private void invoke(Found found, List<PartialString> arguments) {
    JustRecipe recipe = found.recipe;
    if (!done.add(List.of(found.scope, recipe.name(), arguments))) {
      return;
    }
    // With these, the arguments are options.
    if (recipe.attributes().getOrDefault("arg", List.of()).stream()
        .anyMatch(each -> StringUtils.containsAny(each.text(), "long", "short"))) {
      throw new UnreadableTaskFileException();
    }
    root.budget.enter();
    JustEvaluator evaluator =
        new JustEvaluator(found.scope, new HashMap<>(), new LinkedHashMap<>());
    List<PartialString> positional = bind(recipe, arguments, evaluator);
    invoke(recipe.before(), evaluator);
    runBody(recipe, evaluator, positional);
    Set<List<Object>> outer = done;
    done = new HashSet<>();
    invoke(recipe.after(), evaluator);
    done = outer;
    root.budget.leave();
  }

  private void invoke(List<JustRecipe.Dependency> dependencies, JustEvaluator evaluator) {
    if (!root.options.has("--no-deps")) {
      for (JustRecipe.Dependency dependency : dependencies) {
        Found found =
            find(evaluator.scope(), new ArrayDeque<>(PartialString.listOf(dependency.path())));
        invoke(found, evaluator.evaluate(dependency.arguments()));
      }
    }
  }

  /** Gives the parameters their values, and returns the positional arguments. */
  private static List<PartialString> bind(
      JustRecipe recipe, List<PartialString> arguments, JustEvaluator evaluator) {
    List<PartialString> positional = new ArrayList<>(arguments);
    for (int i = 0; i < recipe.parameters().size(); i++) {
      JustRecipe.Parameter parameter = recipe.parameters().get(i);
      JustExpression fallback = parameter.fallback();
      if (i >= positional.size() && fallback != null) {
        positional.add(evaluator.evaluate(fallback));
      }
      int end = parameter.variadic() ? positional.size() : Math.min(i + 1, positional.size());
      PartialString value =
          PartialString.join(" ", positional.subList(Math.min(i, end), end)).asOneWord();
      evaluator.parameters().put(parameter.name(), value);
      if (parameter.exported() || evaluator.scope().module.isOn("export")) {
        evaluator.exported().put(parameter.name(), value);
      }
    }
    List<PartialString> pairs =
        evaluator.evaluate(recipe.attributes().getOrDefault("env", List.of()));
    for (int i = 0; i + 1 < pairs.size(); i += 2) {
      evaluator.exported().put(pairs.get(i).chars(), pairs.get(i + 1));
    }
    return positional;
  }

  private static void runBody(
      JustRecipe recipe, JustEvaluator evaluator, List<PartialString> arguments) {
    JustModule module = evaluator.scope().module;
    boolean positional = module.isOn("positional-arguments") || recipe.has("positional-arguments");
    if (recipe.has("script")
        || (!recipe.body().isEmpty() && recipe.body().get(0).start().startsWith("#!"))) {
      runScript(recipe, evaluator, positional ? arguments : List.of());
      return;
    }
    List<PartialString> pieces = new ArrayList<>();
    JustRecipe.Line first = null;
    for (JustRecipe.Line line : recipe.body()) {
      if (first == null && module.isOn("ignore-comments") && line.start().startsWith("#")) {
        continue;
      }
      PartialString text = PartialString.join("", evaluator.evaluate(line.parts()));
      String start = line.start();
      int skipped =
          start.length() - StringUtils.stripStart(start, first == null ? "@-?" : null).length();
      pieces.add(text.substring(skipped, text.length() - (line.isContinued() ? 1 : 0)));
      first = first == null ? line : first;
      if (!line.isContinued() || line.equals(recipe.body().get(recipe.body().size() - 1))) {
        PartialString command = PartialString.join("", pieces);
        List<PartialString> argv = evaluator.scope().shell(command);
        if (positional) {
          argv.add(PartialString.of(recipe.name()));
          argv.addAll(arguments);
        }
        if (!command.isEmpty()) {
          start(recipe, evaluator, argv, first, PartialString.EMPTY);
        }
        pieces.clear();
        first = null;
      }
    }
  }

  private static void runScript(
      JustRecipe recipe, JustEvaluator evaluator, List<PartialString> arguments) {
    if (recipe.body().isEmpty()) {
      return;
    }
    List<PartialString> lines =
        recipe.body().stream()
            .map(line -> PartialString.join("", evaluator.evaluate(line.parts())))
            .toList();
    List<PartialString> argv =
        new ArrayList<>(evaluator.evaluate(recipe.attributes().getOrDefault("script", List.of())));
    if (!recipe.has("script")) {
      // Linux passes all that follows the interpreter as one argument.
      argv.addAll(
          PartialString.listOf(
              StringUtils.split(lines.get(0).chars().substring(2).strip(), null, 2)));
    } else if (argv.isEmpty()) {
      argv.addAll(
          evaluator.scope().settings("script-interpreter", PartialString.listOf("sh", "-eu")));
    }
    argv.add(ChildLaunch.ATTACHED);
    start(
        recipe,
        evaluator,
        ArgumentLists.concat(argv, arguments),
        recipe.body().get(0),
        PartialString.join("\n", lines));
  }

  private static void start(
      JustRecipe recipe,
      JustEvaluator evaluator,
      List<PartialString> argv,
      JustRecipe.Line line,
      PartialString script) {
    JustScope scope = evaluator.scope();
    if (scope.options.has("--dry-run")) {
      return;
    }
    FileRef folder =
        recipe.has("no-cd") || scope.module.isOn("no-cd") ? scope.call.cwd() : scope.folder();
    for (PartialString moved :
        evaluator.evaluate(recipe.attributes().getOrDefault("working-directory", List.of()))) {
      folder = folder.resolve(moved);
    }
    ChildLaunch launch = scope.launch(argv, evaluator.exported()).in(folder);
    if (!script.isEmpty()) {
      launch.attach(script);
    }
    launch.via("the recipe " + recipe.name() + " in " + line.place()).run();
  }
}
