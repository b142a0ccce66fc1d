package dev.hostgate.exclusion;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Recognises commands that only read, and so can run where nothing is writable. It may miss one,
 * which costs time. Were it to take a writer for one, the write would fail; nothing is opened.
 */
public final class Reading {
  /** Longer commands are rarely plain chains, and would be parsed a second time for nothing. */
  private static final int MAX_LENGTH = 2000;

  /** Through these, code runs that the command does not name. */
  private static final List<String> LOADING =
      List.of("BASH_ENV", "LD_PRELOAD", "LD_AUDIT", "RIPGREP_CONFIG_PATH");

  private final Set<String> programs = new HashSet<>();

  private Reading() {}

  /** Tells whether the command is a chain of the system's own {@link Readers}, and no more. */
  public static boolean isAllThat(String command, Workspace workspace) {
    if (command.length() > MAX_LENGTH || loadsCode(workspace.environment())) {
      return false;
    }
    Script script = Bash.parse(command);
    Reading reading = new Reading();
    if (script.error() != null || !reading.allRead(script.lines())) {
      return false;
    }
    Lookup lookup = new Lookup(workspace, List.of());
    for (String program : reading.programs) {
      if (lookup.functionObstacle(program) != null
          || !(Readers.isBuiltin(program) || lookup.isSystemProgram(program))) {
        return false;
      }
    }
    return true;
  }

  private static boolean loadsCode(Map<String, String> environment) {
    for (String variable : LOADING) {
      if (!environment.getOrDefault(variable, "").isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private boolean allRead(List<Command> commands) {
    for (Command command : commands) {
      if (!reads(command)) {
        return false;
      }
    }
    return true;
  }

  private boolean reads(Command command) {
    if (command instanceof Command.Simple simple) {
      return simple.assignments().isEmpty()
          && openNothing(simple.redirects())
          && callsReader(simple.words());
    } else if (command instanceof Command.Sequence sequence) {
      return allRead(sequence.commands());
    } else if (command instanceof Command.AndOr chain) {
      return reads(chain.first()) && chain.rest().stream().allMatch(link -> reads(link.command()));
    } else if (command instanceof Command.Pipeline pipeline) {
      return allRead(pipeline.stages());
    } else if (command instanceof Command.Subshell subshell) {
      return reads(subshell.body());
    } else if (command instanceof Command.Group group) {
      return reads(group.body());
    }
    return command instanceof Command.Redirected redirected
        && openNothing(redirected.redirects())
        && reads(redirected.body());
  }

  private boolean callsReader(List<Word> words) {
    List<Spelling> spellings = new ArrayList<>();
    for (Word word : words) {
      Spelling spelling = new Spelling(word);
      if (spelling.substitutes()) {
        return false;
      }
      spellings.add(spelling);
    }
    if (spellings.isEmpty()) {
      return false;
    }
    String program = spellings.get(0).text();
    programs.add(program);
    return Readers.onlyReads(program, spellings.subList(1, spellings.size()));
  }

  /** Tells whether no file is opened for writing. bash may keep a heredoc in a temporary one. */
  private static boolean openNothing(List<Redirect> redirects) {
    for (Redirect redirect : redirects) {
      Spelling target = new Spelling(redirect.target());
      boolean harmless =
          switch (redirect.operator()) {
            case READ -> !target.substitutes();
            case HEREDOC, HERE_STRING -> false;
            case DUPLICATE_INPUT, DUPLICATE_OUTPUT -> target.text().matches("\\d+|-");
            default -> target.text().equals("/dev/null");
          };
      String descriptor = redirect.descriptor();
      if (!harmless || (descriptor != null && !Character.isDigit(descriptor.charAt(0)))) {
        return false;
      }
    }
    return true;
  }
}
