package dev.hostgate.sandbox.exclusion;

import com.google.common.collect.Sets;
import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.net.UrlRedaction;
import dev.hostgate.redaction.SecretValues;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a command, looking for excluded parts and for anything else that would leave with them. */
final class ExclusionWalker {
  private static final Set<String> COMPANIONS = Set.of("cd", "true", "echo");

  /** Builtins that are programs too, and that with -v set a variable or evaluate a subscript. */
  private static final Set<String> EVALUATING = Set.of("printf", "test", "[");

  private static final int MAX_WRAPPERS = 4;

  /** How far an excluded program is looked for behind a wrapper that is not understood. */
  private static final int MAX_SKIPPED_WORDS = 8;

  private final ExclusionPatterns patterns;
  private final ProgramLookup lookup;
  private final Map<String, String> environment;
  private final Set<String> excluded = new LinkedHashSet<>();

  /** The wrappers and filters, which leave with an excluded program but never alone. */
  private final Set<String> helpers = new LinkedHashSet<>();

  /** The programs that a wrapper starts, and not bash. */
  private final Set<String> wrapped = new LinkedHashSet<>();

  private boolean changesFolder;
  private boolean hasPartialMatch;
  private @Nullable String obstacle;

  ExclusionWalker(List<String> patterns, ProgramLookup lookup, Map<String, String> environment) {
    this.patterns = new ExclusionPatterns(patterns);
    this.environment = environment;
    this.lookup = lookup;
  }

  CommandExclusion result() {
    if (excluded.isEmpty() && !hasPartialMatch) {
      return CommandExclusion.NONE;
    }
    keepInside(lookup.startUpObstacle());
    for (String program : Sets.union(excluded, helpers)) {
      keepInside(
          wrapped.contains(program)
              ? lookup.wrappedObstacle(program, changesFolder)
              : lookup.obstacle(program, changesFolder));
    }
    return new CommandExclusion(
        obstacle == null, obstacle == null ? null : UrlRedaction.clean(obstacle));
  }

  /** Keeps the command inside if the reason is not null. Only the first reason is reported. */
  void keepInside(@Nullable String reason) {
    obstacle = obstacle == null ? reason : obstacle;
  }

  void visit(Command command) {
    if (command instanceof Command.Simple simple) {
      visitSimple(simple, false, false);
    } else if (command instanceof Command.Sequence sequence) {
      sequence.commands().forEach(this::visit);
    } else if (command instanceof Command.AndOr chain) {
      visit(chain.first());
      chain.rest().forEach(link -> visit(link.command()));
    } else if (command instanceof Command.Pipeline pipeline) {
      visitStages(pipeline.stages());
    } else if (command instanceof Command.Background background) {
      visit(background.body());
    } else if (command instanceof Command.Subshell subshell) {
      visit(subshell.body());
    } else if (command instanceof Command.Group group) {
      visit(group.body());
    } else if (command instanceof Command.Redirected redirected) {
      visit(redirected.body());
      for (Redirect redirect : redirected.redirects()) {
        LiteralWords text = visitRedirect(redirect);
        if (helpers.stream().map(ExclusionPatterns::nameOf).anyMatch(PlainFilters::isFilter)) {
          keepInsideIfSecret("a filter", text);
        }
      }
    } else if (command instanceof Command.FunctionDefinition function) {
      keepInside("it defines the function " + function.name());
      visit(function.body());
    } else {
      keepInside("it is more than a chain of plain commands");
      bodies(command).forEach(this::visit);
    }
  }

  private static List<Command> bodies(Command command) {
    List<Command> bodies = new ArrayList<>();
    if (command instanceof Command.If choice) {
      choice.branches().forEach(each -> bodies.addAll(List.of(each.condition(), each.body())));
      if (choice.otherwise() != null) {
        bodies.add(choice.otherwise());
      }
    } else if (command instanceof Command.While loop) {
      bodies.addAll(List.of(loop.condition(), loop.body()));
    } else if (command instanceof Command.ForEach loop) {
      bodies.add(loop.body());
    } else if (command instanceof Command.Case choice) {
      choice.arms().forEach(arm -> bodies.add(arm.body()));
    }
    return bodies;
  }

  /** Visits a pipeline from its end, since a secret may only be piped into an excluded program. */
  private void visitStages(List<Command> stages) {
    boolean feedsExcluded = false;
    for (int i = stages.size() - 1; i >= 0; i--) {
      if (stages.get(i) instanceof Command.Simple simple) {
        feedsExcluded = visitSimple(simple, i > 0, feedsExcluded);
      } else {
        visit(stages.get(i));
        feedsExcluded = false;
      }
    }
  }

  /** Tells whether the command is an excluded one. */
  private boolean visitSimple(Command.Simple command, boolean afterPipe, boolean feedsExcluded) {
    List<LiteralWords> words = command.words().stream().map(this::readWord).toList();
    for (Assignment assignment : command.assignments()) {
      visitAssignment(assignment);
    }
    List<Redirect> redirects = command.redirects();
    List<LiteralWords> shown =
        new ArrayList<>(redirects.stream().map(this::visitRedirect).toList());
    if (words.isEmpty()) {
      return false;
    }
    String program = words.get(0).text();
    if (!words.get(0).isFixed()) {
      keepInside("the name of a program is not written out");
      return false;
    } else if (COMPANIONS.contains(program)) {
      changesFolder |= program.equals("cd");
      keepInside(lookup.functionObstacle(program));
      shown.addAll(words);
    } else if (PlainFilters.isFilter(ExclusionPatterns.nameOf(program))
        && !patterns.isExcluded(words)) {
      visitFilter(words, afterPipe || redirects.stream().anyMatch(ExclusionWalker::givesText));
    } else {
      return visitProgram(words, 0);
    }
    if (!feedsExcluded
        || program.equals("cd")
        || !redirects.stream().allMatch(ExclusionWalker::givesText)) {
      shown.forEach(word -> keepInsideIfSecret(program, word));
    }
    return false;
  }

  private static boolean givesText(Redirect redirect) {
    return redirect.descriptor() == null
        && (redirect.operator() == Redirect.Operator.HEREDOC
            || redirect.operator() == Redirect.Operator.HERE_STRING);
  }

  private void visitFilter(List<LiteralWords> words, boolean hasInput) {
    String program = words.get(0).text();
    List<String> arguments = words.stream().skip(1).map(LiteralWords::text).toList();
    if (!hasInput) {
      keepInside(program + " is not excluded");
    } else if (!words.stream().allMatch(LiteralWords::isFixed)) {
      keepInside("an argument of " + program + " is not written out");
    } else if (!PlainFilters.accepts(ExclusionPatterns.nameOf(program), arguments)) {
      keepInside(program + " names a file, or has an argument that is not known to be harmless");
    }
    requireSameAsInPath(program);
    helpers.add(program);
  }

  /** Tells whether the program is excluded, or is a wrapper that starts one that is. */
  private boolean visitProgram(List<LiteralWords> words, int wrappers) {
    String program = words.get(0).text();
    List<LiteralWords> arguments = words.subList(1, words.size());
    for (LiteralWords argument : arguments) {
      if (EVALUATING.contains(program)
          && (!argument.isFixed() || argument.text().startsWith("-v"))) {
        keepInside(program + " may set or evaluate a variable");
      }
    }
    if (wrappers > 0) {
      wrapped.add(program);
    }
    if (patterns.isExcluded(words)) {
      excluded.add(program);
      if (!patterns.matches(program, arguments)) {
        requireSameAsInPath(program);
      }
      return true;
    }
    WrapperCall wrapper =
        wrappers < MAX_WRAPPERS
            ? WrapperCall.of(ExclusionPatterns.nameOf(program), arguments)
            : null;
    if (wrapper != null) {
      requireSameAsInPath(program);
      helpers.add(program);
      if (wrapper.obstacle() == null) {
        return visitProgram(wrapper.command(), wrappers + 1);
      }
      keepInside(wrapper.obstacle());
      List<LiteralWords> unread = wrapper.command();
      for (int i = 0; i < Math.min(unread.size(), MAX_SKIPPED_WORDS); i++) {
        hasPartialMatch |= patterns.isExcluded(unread.subList(i, unread.size()));
      }
    } else if (patterns.entries().contains(program)) {
      hasPartialMatch = true;
      keepInside("the entry \"%1$s\" allows no arguments; \"%1$s *\" would".formatted(program));
    } else {
      keepInside(program + " is not excluded");
    }
    return false;
  }

  private void requireSameAsInPath(String program) {
    String name = ExclusionPatterns.nameOf(program);
    if (!name.equals(program) && !lookup.isSameAsInPath(program, name)) {
      keepInside(program + " is not the " + name + " that PATH has");
    }
  }

  private void visitAssignment(Assignment assignment) {
    boolean harmless = false;
    if (assignment instanceof Assignment.Scalar scalar) {
      LiteralWords value = readWord(scalar.value());
      harmless =
          scalar.index() == null
              && value.isFixed()
              && HarmlessVariables.accepts(scalar.name(), value.text());
    }
    if (!harmless) {
      keepInside("it sets " + assignment.name());
    }
  }

  /** Returns its target, which for a heredoc is the text. */
  private LiteralWords visitRedirect(Redirect redirect) {
    LiteralWords target = readWord(redirect.target());
    boolean harmless =
        switch (redirect.operator()) {
          case HEREDOC, HERE_STRING -> true;
          case DUPLICATE_INPUT, DUPLICATE_OUTPUT -> target.text().matches("[012]|-|/dev/null");
          default -> target.text().equals("/dev/null");
        };
    String descriptor = redirect.descriptor();
    if (descriptor != null && !descriptor.matches("\\d+")) {
      keepInside("it sets " + descriptor);
    } else if (!harmless) {
      keepInside("it redirects to or from a file");
    }
    return target;
  }

  /**
   * Objects to a use of secret variables. Outside the sandbox they are set, but only for the
   * excluded program.
   */
  private void keepInsideIfSecret(String program, LiteralWords word) {
    if (program.equals("echo") && word.mayListFiles()) {
      keepInside("echo would list files");
    }
    for (String variable : word.variables()) {
      if (SecretValues.isSecret(variable, environment.getOrDefault(variable, ""))
          || variable.equals("_")) {
        keepInside(program + " would show " + variable);
      }
    }
  }

  private LiteralWords readWord(Word word) {
    LiteralWords literal = new LiteralWords(word);
    if (literal.runsCat()) {
      helpers.add("cat");
    }
    if (literal.substitutes()) {
      keepInside("it has a substitution");
      literal.commands().forEach(this::visit);
    }
    return literal;
  }
}
