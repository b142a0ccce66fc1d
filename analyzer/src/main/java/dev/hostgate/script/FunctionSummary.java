package dev.hostgate.script;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Condition;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import dev.hostgate.shell.builtin.BuiltinTable;
import dev.hostgate.tool.catalog.ToolCatalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What can be seen in a function's text without running it. {@link FunctionRelevance} combines the
 * summaries of functions that call each other.
 */
final class FunctionSummary {
  /** What a program can do that bears on the network. */
  private enum Role {
    /** It works on files, and starts a command only if its own arguments contain one. */
    LOCAL,
    /** It starts the command that it is given, or decodes text that may be a command. */
    STARTER,
    TOOL
  }

  private static final Map<String, Role> ROLES = roles();
  private static final Set<String> STARTING_BUILTINS =
      Set.of("eval", "exec", "trap", "alias", "builtin", "command", "mapfile", "readarray");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w++)");
  private static final Pattern REMOTE_PATH = Pattern.compile("@[\\w.\\[-]++:");

  /** The literal names of its commands. */
  final Set<String> names = new HashSet<>();

  /** The variables that it expands, also in strings that may be evaluated. */
  final Set<String> variables = new HashSet<>();

  /** It runs a network tool or another file, or opens a socket. */
  boolean connects;

  /** It runs a command whose name comes from an expansion. */
  boolean runsExpandedName;

  /** It expands a variable whose name comes from an expansion. */
  boolean indirect;

  /** It has a URL or {@code user@host:} in some word. */
  boolean containsAddress;

  private final List<String> literals = new ArrayList<>();
  private @Nullable Boolean mentionsTool;

  FunctionSummary(Command body) {
    command(body);
    for (String literal : literals) {
      containsAddress |= isAddress(literal);
      if (runsExpandedName && literal.indexOf('$') >= 0) {
        VARIABLE.matcher(literal).results().forEach(use -> variables.add(use.group(1)));
      }
      // Bash expands some strings again, such as PS4.
      connects |= isSocket(literal) || (literal.contains("$(") && hasTool(literal));
    }
  }

  private static Map<String, Role> roles() {
    Map<String, Role> roles = new HashMap<>();
    for (DocumentNode family : ToolCatalog.families()) {
      for (DocumentNode program : family.get("programs").items()) {
        String written = program.get("role").textOr(family.get("role").textOr("tool"));
        Role role = Role.valueOf(Ascii.toUpperCase(written));
        for (DocumentNode name : program.get("names").items()) {
          roles.put(name.textOr(""), role);
        }
      }
    }
    return roles;
  }

  static boolean isSocket(String text) {
    return text.contains("/dev/tcp") || text.contains("/dev/udp") || text.contains("/inet");
  }

  static boolean isAddress(String text) {
    return text.contains("://") || (text.indexOf('@') >= 0 && REMOTE_PATH.matcher(text).find());
  }

  /** Tells whether some word of a text is the name of a network tool. */
  static boolean hasTool(String text) {
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ' ';
      if (!Character.isLetterOrDigit(c) && c != '-' && c != '_') {
        if (i > start && ROLES.get(text.substring(start, i)) == Role.TOOL) {
          return true;
        }
        start = i + 1;
      }
    }
    return false;
  }

  /** Tells whether the name of some network tool passes a test. */
  static boolean anyTool(Predicate<String> test) {
    return ROLES.entrySet().stream()
        .anyMatch(program -> program.getValue() == Role.TOOL && test.test(program.getKey()));
  }

  boolean mentionsTool() {
    if (mentionsTool == null) {
      mentionsTool = hasTool(literals);
    }
    return mentionsTool;
  }

  private static boolean hasTool(List<String> texts) {
    for (String text : texts) {
      if (hasTool(text)) {
        return true;
      }
    }
    return false;
  }

  private void command(@Nullable Command command) {
    if (command instanceof Command.Simple simple) {
      simple(simple);
    } else if (command instanceof Command.Sequence sequence) {
      sequence.commands().forEach(this::command);
    } else if (command instanceof Command.AndOr chain) {
      command(chain.first());
      chain.rest().forEach(link -> command(link.command()));
    } else if (command instanceof Command.Pipeline pipeline) {
      pipeline.stages().forEach(this::command);
    } else if (command instanceof Command.Redirected redirected) {
      command(redirected.body());
      redirects(redirected.redirects());
    } else if (command instanceof Command.Subshell subshell) {
      command(subshell.body());
    } else if (command instanceof Command.Group group) {
      command(group.body());
    } else if (command instanceof Command.Background background) {
      command(background.body());
    } else if (command instanceof Command.FunctionDefinition function) {
      command(function.body());
    } else if (command != null) {
      control(command);
    }
  }

  private void control(Command command) {
    if (command instanceof Command.If conditional) {
      for (Command.Branch branch : conditional.branches()) {
        command(branch.condition());
        command(branch.body());
      }
      command(conditional.otherwise());
    } else if (command instanceof Command.While loop) {
      command(loop.condition());
      command(loop.body());
    } else if (command instanceof Command.ForEach loop) {
      words(loop.words() == null ? List.of() : loop.words());
      command(loop.body());
    } else if (command instanceof Command.ForArithmetic loop) {
      words(List.of(loop.start(), loop.condition(), loop.step()));
      command(loop.body());
    } else if (command instanceof Command.Case selection) {
      word(selection.subject());
      for (Command.Arm arm : selection.arms()) {
        patterns(arm.patterns());
        command(arm.body());
      }
    } else if (command instanceof Command.Arithmetic arithmetic) {
      word(arithmetic.expression());
    } else if (command instanceof Command.Test test) {
      condition(test.condition());
    } else {
      connects = true;
    }
  }

  private void condition(Condition condition) {
    if (condition instanceof Condition.Unary test) {
      patterns(List.of(test.operand()));
    } else if (condition instanceof Condition.Binary test) {
      word(test.left());
      patterns(List.of(test.right()));
    } else if (condition instanceof Condition.Not negation) {
      condition(negation.operand());
    } else {
      ((Condition.Junction) condition).operands().forEach(this::condition);
    }
  }

  /** The text of a pattern never becomes a value, but a substitution in it runs. */
  private void patterns(List<Word> patterns) {
    for (Word pattern : patterns) {
      for (WordPart part : pattern.parts()) {
        if (!(part instanceof WordPart.Literal || part instanceof WordPart.Quoted)) {
          part(part);
        }
      }
    }
  }

  private void simple(Command.Simple simple) {
    simple.assignments().forEach(this::assignment);
    redirects(simple.redirects());
    List<Word> words = simple.words();
    if (words.isEmpty()) {
      return;
    }
    boolean bypass = words.size() > 1 && "command".equals(words.get(0).plain());
    Word first = words.get(bypass ? 1 : 0);
    String name = first.plain();
    int start = literals.size();
    if (name == null || name.startsWith("-")) {
      word(first);
      runsExpandedName = true;
      String spelled = String.join("", literals.subList(start, literals.size()));
      connects |= name == null && !spelled.isEmpty();
      words(words.subList(1, words.size()));
      return;
    }
    words(words.subList(bypass ? 2 : 1, words.size()));
    names.add(name);
    Role role = ROLES.get(name);
    if (role == Role.LOCAL) {
      connects |=
          !BuiltinTable.isAlsoProgram(name)
              && mayStart(name, literals.subList(start, literals.size()));
    } else if (STARTING_BUILTINS.contains(name)) {
      connects |= mayStart(name, literals.subList(start, literals.size()));
      runsExpandedName = true;
    } else {
      boolean file = name.contains("/") || name.equals(".") || name.equals("source");
      boolean expands = name.contains("{") || name.contains("*") || name.contains("?");
      connects |= file || expands || ToolCatalog.find(name) != null;
    }
  }

  /** Awk and sed run the commands in their script, which may be a file; tar opens host:file. */
  private static boolean mayStart(String program, List<String> arguments) {
    for (String argument : arguments) {
      boolean script =
          argument.startsWith("-f") && (program.endsWith("awk") || program.endsWith("sed"));
      if (script
          || argument.contains("./")
          || hasTool(argument)
          || (program.endsWith("tar") && argument.contains(":"))) {
        return true;
      }
    }
    return false;
  }

  private void redirects(List<Redirect> redirects) {
    for (Redirect redirect : redirects) {
      word(redirect.target());
    }
  }

  private void assignment(Assignment assignment) {
    if (assignment instanceof Assignment.Scalar scalar) {
      word(scalar.index());
      word(scalar.value());
    } else {
      for (Assignment.Element element : ((Assignment.Array) assignment).elements()) {
        word(element.index());
        word(element.value());
      }
    }
  }

  private void words(List<Word> words) {
    for (Word word : words) {
      word(word);
    }
  }

  private void word(@Nullable Word word) {
    if (word != null) {
      parts(word.parts());
    }
  }

  private void parts(List<WordPart> parts) {
    for (WordPart part : parts) {
      part(part);
    }
  }

  private void part(WordPart part) {
    if (part instanceof WordPart.Literal literal) {
      literals.add(literal.text());
    } else if (part instanceof WordPart.Quoted quoted) {
      literals.add(quoted.text());
    } else if (part instanceof WordPart.DoubleQuoted quoted) {
      parts(quoted.parts());
    } else if (part instanceof WordPart.Parameter parameter) {
      variables.add(parameter.name());
      indirect |= parameter.indirect();
      word(parameter.index());
      word(parameter.operand());
      word(parameter.second());
    } else if (part instanceof WordPart.CommandSubstitution substitution) {
      command(substitution.body());
    } else if (part instanceof WordPart.ProcessSubstitution substitution) {
      command(substitution.body());
    } else if (part instanceof WordPart.Arithmetic arithmetic) {
      word(arithmetic.expression());
    } else if (part instanceof WordPart.Declaration declaration) {
      assignment(declaration.assignment());
    } else {
      connects = true;
    }
  }
}
