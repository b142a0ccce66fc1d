package dev.hostgate.exclusion;

import dev.hostgate.credential.SecretValues;
import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.policy.Redaction;
import dev.hostgate.text.Wildcards;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a command, looking for excluded parts and for anything else that would leave with them. */
final class Chain {
  private static final Set<String> COMPANIONS = Set.of("cd", "true", "echo");

  /** Builtins that are programs too, and that with -v set a variable or evaluate a subscript. */
  private static final Set<String> EVALUATING = Set.of("printf", "test", "[");

  /** Countless variables make some program load code, so only these few may be set. */
  private static final Set<String> HARMLESS_VARIABLES =
      Set.of(
          ("AWS_DEFAULT_REGION AWS_PROFILE AWS_REGION BUILDKIT_PROGRESS CI COLUMNS"
                  + " COMPOSE_PROFILES COMPOSE_PROJECT_NAME DOCKER_BUILDKIT DOCKER_DEFAULT_PLATFORM"
                  + " FORCE_COLOR LANG LC_ALL NODE_ENV NO_COLOR RUST_BACKTRACE RUST_LOG TERM TZ")
              .split(" "));

  private final List<String> patterns;
  private final Lookup lookup;
  private final Map<String, String> environment;
  private final Set<String> excluded = new LinkedHashSet<>();
  private boolean changesFolder;
  private boolean nearMiss;
  private @Nullable String obstacle;

  Chain(List<String> patterns, Lookup lookup, Map<String, String> environment) {
    this.patterns = patterns;
    this.environment = environment;
    this.lookup = lookup;
  }

  Exclusion result() {
    if (excluded.isEmpty() && !nearMiss) {
      return Exclusion.NONE;
    }
    object(lookup.startUpObstacle());
    for (String program : excluded) {
      object(lookup.obstacle(program, changesFolder));
    }
    return new Exclusion(obstacle == null, obstacle == null ? null : Redaction.clean(obstacle));
  }

  /** Keeps the command inside, if there is a reason. The first one is told. */
  void object(@Nullable String reason) {
    obstacle = obstacle == null ? reason : obstacle;
  }

  void visit(Command command) {
    if (command instanceof Command.Simple simple) {
      visitSimple(simple, false);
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
      redirected.redirects().forEach(this::visitRedirect);
    } else if (command instanceof Command.FunctionDefinition function) {
      object("it defines the function " + function.name());
      visit(function.body());
    } else {
      object("it is more than a chain of plain commands");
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

  private void visitStages(List<Command> stages) {
    for (int i = 0; i < stages.size(); i++) {
      if (stages.get(i) instanceof Command.Simple simple) {
        visitSimple(simple, i < stages.size() - 1);
      } else {
        visit(stages.get(i));
      }
    }
  }

  private void visitSimple(Command.Simple command, boolean piped) {
    List<Spelling> words = command.words().stream().map(this::spell).toList();
    for (Assignment assignment : command.assignments()) {
      visitAssignment(assignment);
    }
    command.redirects().forEach(this::visitRedirect);
    if (words.isEmpty()) {
      return;
    }
    String program = words.get(0).text();
    if (!words.get(0).isFixed()) {
      object("the name of a program is not written out");
    } else if (COMPANIONS.contains(program)) {
      changesFolder |= program.equals("cd");
      object(lookup.functionObstacle(program));
      if (!program.equals("echo") || !piped || !command.redirects().isEmpty()) {
        words.forEach(word -> objectToSecrets(program, word));
      }
    } else {
      visitProgram(program, words.subList(1, words.size()));
    }
  }

  private void visitProgram(String program, List<Spelling> arguments) {
    StringBuilder rest = new StringBuilder();
    for (Spelling argument : arguments) {
      // A space inside a word must not pass for the one between two words of a pattern.
      rest.append(' ').append(argument.text().replace(' ', Spelling.UNKNOWN));
      if (EVALUATING.contains(program)
          && (!argument.isFixed() || argument.text().startsWith("-v"))) {
        object(program + " may set or evaluate a variable");
      }
    }
    String name = program.substring(program.lastIndexOf('/') + 1);
    if (program.indexOf(' ') < 0 && matches(program + rest)) {
      excluded.add(program);
    } else if (!name.equals(program) && matches(name + rest)) {
      excluded.add(program);
      if (!lookup.isSameAsInPath(program, name)) {
        object(program + " is not the " + name + " that PATH has");
      }
    } else if (patterns.contains(program)) {
      nearMiss = true;
      object("the entry \"%1$s\" allows no arguments; \"%1$s *\" would".formatted(program));
    } else {
      object(program + " is not excluded");
    }
  }

  private boolean matches(String line) {
    for (String written : patterns) {
      // Agents' permission rules also spell "docker *" as "docker:*".
      boolean prefix = written.endsWith(":*") || written.endsWith(" *");
      String head = prefix ? written.substring(0, written.length() - 2) : written;
      if (Wildcards.matches(head, line) || (prefix && Wildcards.matches(head + " *", line))) {
        return true;
      }
    }
    return false;
  }

  private void visitAssignment(Assignment assignment) {
    boolean harmless = false;
    if (assignment instanceof Assignment.Scalar scalar) {
      Spelling value = spell(scalar.value());
      // With a slash, a locale or a terminal type is loaded from a file.
      harmless =
          scalar.index() == null
              && HARMLESS_VARIABLES.contains(scalar.name())
              && value.isFixed()
              && !value.text().startsWith("/")
              && !value.text().contains("..");
    }
    if (!harmless) {
      object("it sets " + assignment.name());
    }
  }

  private void visitRedirect(Redirect redirect) {
    Spelling target = spell(redirect.target());
    boolean harmless =
        switch (redirect.operator()) {
          case HEREDOC, HERE_STRING -> true;
          case DUPLICATE_INPUT, DUPLICATE_OUTPUT -> target.text().matches("[012]|-|/dev/null");
          default -> target.text().equals("/dev/null");
        };
    String descriptor = redirect.descriptor();
    if (descriptor != null && !descriptor.matches("\\d+")) {
      object("it sets " + descriptor);
    } else if (!harmless) {
      object("it redirects to or from a file");
    }
  }

  /** Outside, secrets are in the environment. They are there for the excluded program alone. */
  private void objectToSecrets(String program, Spelling word) {
    if (program.equals("echo") && word.mayListFiles()) {
      object("echo would list files");
    }
    for (String variable : word.variables()) {
      if (SecretValues.isSecret(variable, environment.getOrDefault(variable, ""))
          || variable.equals("_")) {
        object(program + " would show " + variable);
      }
    }
  }

  private Spelling spell(Word word) {
    Spelling spelling = new Spelling(word);
    if (spelling.substitutes()) {
      object("it has a substitution");
      spelling.commands().forEach(this::visit);
    }
    return spelling;
  }
}
