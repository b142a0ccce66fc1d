package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Expands the recipe of one target, and starts its commands.
 *
 * @param certain the recipe runs, and so what it overwrites is gone
 */
record RecipeRunner(MakeRun make, String target, boolean dryRun, boolean certain) {
  private static final String PREFIXES = "@+- \t";

  private record Command(String text, RecipeLine line, boolean certain, boolean forced) {}

  void run(List<RecipeLine> recipe, Map<String, String> automatic) {
    Makefile makefile = make.makefile;
    // Make expands every line before it runs the first.
    List<Command> commands = makefile.expander.with(automatic, () -> expand(recipe));
    commands.removeIf(command -> dryRun && !command.forced);
    if (commands.isEmpty()) {
      return;
    }
    Map<String, List<String>> environment =
        makefile.expander.with(automatic, make::recipeEnvironment);
    for (Command command : commands) {
      String place =
          command.line.line() == 0
              ? "a built-in rule"
              : command.line.file() + ":" + command.line.line();
      List<ChildLaunch> launches = make.launches(command.text, environment);
      for (ChildLaunch launch : launches) {
        launch.via("the target " + PartialString.of(target) + " in " + place);
        if (certain && command.certain && launches.size() == 1) {
          launch.run();
        } else {
          launch.runPerhaps();
        }
      }
    }
  }

  private List<Command> expand(List<RecipeLine> recipe) {
    Makefile makefile = make.makefile;
    List<Command> commands = new ArrayList<>();
    for (RecipeLine line : makefile.isOneShell() ? List.of(joined(recipe)) : List.copyOf(recipe)) {
      makefile.at(line.file(), line.line());
      List<Snippet> variants = new ArrayList<>();
      if (line.certain() && certain) {
        variants.addAll(makefile.expand(line.code()));
      } else {
        makefile.perhaps(() -> variants.addAll(makefile.expand(line.code())));
      }
      for (Snippet variant : variants) {
        add(variant.chars(), line, line.certain() && variants.size() == 1, commands);
      }
    }
    return commands;
  }

  private RecipeLine joined(List<RecipeLine> recipe) {
    RecipeLine first = recipe.get(0);
    if (!recipe.stream().allMatch(line -> line.certain() == first.certain())) {
      // The branches would share one shell's variables, which no real run does.
      make.unreadable();
    }
    Snippet code = Snippet.join("\n", recipe.stream().map(RecipeLine::code).toList());
    return new RecipeLine(code, first.file(), first.line(), first.certain());
  }

  /** A variable may hold several lines, each of which is a command of its own. */
  private void add(String expanded, RecipeLine line, boolean sure, List<Command> commands) {
    boolean forced = line.startsMake() || isForced(line.code().chars());
    List<String> texts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (String part : StringUtils.splitPreserveAllTokens(expanded + "\n", '\n')) {
      text.append(part);
      if (MakeSyntax.isContinued(part)) {
        text.append('\n');
      } else {
        texts.add(text.toString());
        text.setLength(0);
      }
    }
    if (make.makefile.isOneShell()) {
      String script =
          texts.stream()
              .map(each -> StringUtils.stripStart(each, PREFIXES))
              .collect(Collectors.joining("\n"));
      commands.add(
          new Command(
              script, line, sure, forced || texts.stream().anyMatch(RecipeRunner::isForced)));
      return;
    }
    for (String each : texts) {
      String command = StringUtils.stripStart(each, PREFIXES);
      if (!command.isEmpty()) {
        commands.add(new Command(command, line, sure, forced || isForced(each)));
      }
    }
  }

  private static boolean isForced(String command) {
    return StringUtils.stripStart(command, "@- \t").startsWith("+");
  }
}
