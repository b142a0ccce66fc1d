package dev.hostgate.agent.hook;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The simple commands of a text as they are written, which is what an agent's rules look at. Quotes
 * are removed, and an expansion stays its own source text.
 */
final class WrittenCommands {
  private final String text;
  private final Set<List<String>> commands = new LinkedHashSet<>();

  private WrittenCommands(String text) {
    this.text = text;
  }

  /** Returns the words of each distinct command. Text after a syntax error is skipped. */
  static Set<List<String>> of(String text) {
    WrittenCommands written = new WrittenCommands(text);
    written.visitAll(Bash.parse(text).lines());
    return written.commands;
  }

  private void visitAll(List<Command> all) {
    for (Command command : all) {
      visit(command);
    }
  }

  private void visit(@Nullable Command command) {
    if (command instanceof Command.Simple simple) {
      add(simple);
    } else if (command instanceof Command.Sequence sequence) {
      visitAll(sequence.commands());
    } else if (command instanceof Command.Pipeline pipeline) {
      visitAll(pipeline.stages());
    } else if (command instanceof Command.AndOr chain) {
      visit(chain.first());
      for (Command.Link link : chain.rest()) {
        visit(link.command());
      }
    } else if (command instanceof Command.If choice) {
      for (Command.Branch branch : choice.branches()) {
        visit(branch.condition());
        visit(branch.body());
      }
      visit(choice.otherwise());
    } else if (command instanceof Command.Case choice) {
      for (Command.Arm arm : choice.arms()) {
        visit(arm.body());
      }
    } else if (command instanceof Command.While loop) {
      visit(loop.condition());
      visit(loop.body());
    } else if (command != null) {
      visit(bodyOf(command));
    }
  }

  private static @Nullable Command bodyOf(Command command) {
    if (command instanceof Command.Background background) {
      return background.body();
    } else if (command instanceof Command.Redirected redirected) {
      return redirected.body();
    } else if (command instanceof Command.Subshell subshell) {
      return subshell.body();
    } else if (command instanceof Command.Group group) {
      return group.body();
    } else if (command instanceof Command.ForEach loop) {
      return loop.body();
    } else if (command instanceof Command.ForArithmetic loop) {
      return loop.body();
    } else if (command instanceof Command.FunctionDefinition function) {
      return function.body();
    }
    return command instanceof Command.Coproc coproc ? coproc.body() : null;
  }

  private void add(Command.Simple simple) {
    for (Assignment assignment : simple.assignments()) {
      if (assignment instanceof Assignment.Scalar scalar) {
        textOf(scalar.value().parts());
      }
    }
    List<String> words = new ArrayList<>();
    for (Word word : simple.words()) {
      words.add(textOf(word.parts()));
    }
    if (!words.isEmpty()) {
      commands.add(words);
    }
  }

  private String textOf(List<WordPart> parts) {
    StringBuilder word = new StringBuilder();
    for (WordPart part : parts) {
      if (part instanceof WordPart.Literal literal) {
        word.append(literal.text());
      } else if (part instanceof WordPart.Quoted quoted) {
        word.append(quoted.text());
      } else if (part instanceof WordPart.DoubleQuoted quoted) {
        word.append(textOf(quoted.parts()));
      } else {
        word.append(text, part.span().start(), part.span().end());
        if (part instanceof WordPart.CommandSubstitution substitution) {
          visit(substitution.body());
        } else if (part instanceof WordPart.ProcessSubstitution substitution) {
          visit(substitution.body());
        }
      }
    }
    return word.toString();
  }
}
