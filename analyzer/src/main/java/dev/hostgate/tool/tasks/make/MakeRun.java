package dev.hostgate.tool.tasks.make;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.FileRef.Presence;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.tool.tasks.make.MakeValue.Origin;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Snippet;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** One reading of the Makefiles by one make, with its environment, folder and shell. */
final class MakeRun implements MakeContext {
  private static final List<String> NAMES = List.of("GNUmakefile", "makefile", "Makefile");

  final MakeFiles files;
  final MakeOptions options;
  final TaskBudget budget;
  final Makefile makefile = new Makefile(this);

  /** The names of the files that were read, or would have been. */
  final Set<String> makefiles = new LinkedHashSet<>();

  private final ToolCall call;
  private final int level;
  private boolean preparingShell;

  MakeRun(MakeFiles files, MakeOptions options, TaskBudget budget) {
    this.call = files.call();
    this.files = files;
    this.options = options;
    this.budget = budget;
    this.level = NumberUtils.toInt(environment("MAKELEVEL"));
  }

  TargetBuilder read() {
    setVariables();
    for (PartialString text : options.options().values("-E")) {
      makefile.at("--eval", 1);
      makefile.evaluate(Snippet.at(text.chars(), 0), true);
    }
    MakeSyntax.words(Objects.requireNonNullElse(environment("MAKEFILES"), ""))
        .forEach(makefile::include);
    makefile.variables.set(RuleReader.DEFAULT_GOAL, List.of(MakeValue.UNDEFINED));
    for (String name : mainFiles()) {
      FileRef file = name.equals("-") ? call.stdin() : files.file(name);
      makefiles.add(MakeSyntax.fileName(name));
      makefile.assignments.assign(MakeAssignment.append("MAKEFILE_LIST", name), Origin.FILE);
      String text = TaskFiles.read(file);
      // What configure or CMake has written would run all of that again, for all that is known.
      if (text.startsWith("# CMAKE generated file") || text.contains("config.status")) {
        throw new UnreadableTaskFileException();
      }
      makefile.read(new Source(file.toString(), text));
    }
    boolean always = false;
    boolean builtIn = true;
    for (String flags : makefile.expander.expandAll("$(MAKEFLAGS)")) {
      MakeOptions own = MakeOptions.of(flags);
      always |= own.options().has("-B");
      builtIn = !own.options().has("-r", "-R");
      if (!own.definitions().isEmpty()
          || Hole.indexIn(flags) >= 0
          || own.options().has("-e") != options.options().has("-e")) {
        unreadable();
      }
    }
    return new TargetBuilder(this, new ImplicitRules(makefile, files, builtIn), always);
  }

  private void setVariables() {
    if (options.options().has("-e")) {
      makefile.variables.preferEnvironment();
    }
    if (options.options().has("-R")) {
      makefile.variables.dropDefaults();
    }
    makefile.preset("CURDIR", files.folder().path().chars());
    makefile.preset("MAKECMDGOALS", String.join(" ", options.goals()));
    makefile.preset("MAKELEVEL", String.valueOf(level));
    makefile.preset("MAKEFLAGS", options.letters());
    makefile.preset("MAKEFILE_LIST", "");
    makefile.at("the command line", 1);
    for (String definition : options.definitions()) {
      makefile.assignments.assign(
          Objects.requireNonNull(MakeAssignment.parse(definition)), Origin.COMMAND_LINE);
    }
  }

  private List<String> mainFiles() {
    List<PartialString> named = options.options().values("-f");
    if (!named.isEmpty()) {
      return named.stream().map(PartialString::chars).toList();
    }
    FileRef file = TaskFiles.first(files.folder(), NAMES);
    if (file == null) {
      throw new UnreadableTaskFileException();
    }
    return List.of(file.name());
  }

  List<String> goals() {
    return options.goals().isEmpty()
        ? MakeSyntax.words(
            String.join(" ", makefile.expander.expandAll("$(" + RuleReader.DEFAULT_GOAL + ")")))
        : options.goals();
  }

  /** Prepares a command for each shell that the Makefile may have chosen. */
  List<ChildLaunch> launches(String command, Map<String, List<String>> exports) {
    String variable = makefile.expander.takeUnknownVariable();
    PartialString code =
        PartialString.unknown(
                variable == null ? "text that make computes" : "make's variable " + variable)
            .derive(command);
    List<ChildLaunch> launches = new ArrayList<>();
    for (String shell : makefile.expander.expandAll("$(SHELL) $(.SHELLFLAGS)")) {
      budget.command();
      List<PartialString> argv =
          new ArrayList<>(WordSplitter.SIMPLE.split(PartialString.of(shell)));
      argv.add(code);
      ChildLaunch launch = call.launch(argv).in(files.folder());
      exports.forEach((name, values) -> export(launch, name, values));
      launches.add(launch);
    }
    return launches;
  }

  private void export(ChildLaunch launch, String name, List<String> values) {
    budget.work();
    PartialString unknown = PartialString.unknown("make's variable " + name);
    if (values.isEmpty()) {
      launch.unset(name);
    } else {
      launch.env(name, values.size() == 1 ? unknown.derive(values.get(0)) : unknown);
    }
  }

  /** Returns the environment of a recipe, with what a make started by it needs. */
  Map<String, List<String>> recipeEnvironment() {
    Map<String, List<String>> exports = makefile.exports();
    boolean withheld = List.of().equals(exports.get("MAKEFLAGS"));
    if (!withheld) {
      boolean overrides = !makefile.variables.global("MAKEOVERRIDES").get(0).isDefined();
      String more = overrides ? options.inherited() : "";
      exports.put(
          "MAKEFLAGS",
          makefile.expander.expandAll("$(MAKEFLAGS)").stream().map(flags -> flags + more).toList());
    }
    exports.keySet().removeAll(Set.of("MAKEFILE_LIST", "MAKECMDGOALS", "CURDIR"));
    exports.put("MAKELEVEL", List.of(String.valueOf(level + 1)));
    return exports;
  }

  /** Version 4.4 gives such a command the exported variables, and earlier versions do not. */
  @Override
  public List<Snippet> shell(Snippet command) {
    if (preparingShell) {
      return List.of(Snippet.at(makefile.variables.unknown(), 0));
    }
    String place = makefile.place();
    preparingShell = true;
    List<ChildLaunch> launches = new ArrayList<>(launches(command.chars(), Map.of()));
    Map<String, List<String>> exports = makefile.exports();
    if (!exports.isEmpty()) {
      launches.addAll(launches(command.chars(), exports));
    }
    preparingShell = false;
    Set<String> outputs = new LinkedHashSet<>();
    for (ChildLaunch launch : launches) {
      for (PartialString output : launch.via(place).possibleOutputs()) {
        outputs.add(CharMatcher.is('\n').trimTrailingFrom(output.chars()).replace('\n', ' '));
      }
    }
    return outputs.stream().map(output -> Snippet.at(output, 0)).toList();
  }

  @Override
  public List<Source> include(String name) {
    makefiles.add(MakeSyntax.fileName(name));
    FileRef file = files.file(name);
    for (PartialString folder : options.options().values("-I")) {
      file =
          file.presence() == Presence.ABSENT ? files.folder().resolve(folder).resolve(name) : file;
    }
    List<Source> sources = new ArrayList<>();
    for (PartialString text : file.possibleTexts()) {
      if (TaskFiles.isReadable(text)) {
        sources.add(new Source(file.toString(), TaskFiles.normalise(text.chars())));
      } else {
        unreadable();
      }
    }
    if (file.presence() == Presence.UNKNOWN) {
      sources.add(new Source(file.toString(), ""));
    }
    return sources;
  }

  @Override
  public boolean isOneRun() {
    return true;
  }

  @Override
  public @Nullable String environment(String name) {
    PartialString value = name.startsWith(".") ? null : call.env(name);
    if (value == null && name.equals("PWD")) {
      value = call.cwd().path();
    }
    return value == null ? null : value.chars();
  }

  @Override
  public String fileFunction(String function, List<String> arguments) {
    return files.apply(function, arguments, makefile.expander.isInRecipe());
  }

  @Override
  public void unreadable() {
    call.opaque();
  }

  @Override
  public void charge(int length) {
    budget.text(length);
  }
}
