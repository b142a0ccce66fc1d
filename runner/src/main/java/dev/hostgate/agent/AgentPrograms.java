package dev.hostgate.agent;

import dev.hostgate.value.ShellQuoting;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The programs that an agent provides by starting its own executable under another name. A new bash
 * does not know them, so each one that a command mentions is defined as a function. The analysis
 * sees only the command, and treats the name as the real program.
 */
public final class AgentPrograms {
  /** The variable in which a rewritten command names Codex's executable. */
  public static final String CODEX = "HOSTGATE_CODEX_EXECUTABLE";

  public static final List<String> OF_CODEX = List.of("apply_patch", "applypatch");

  /** A variable that holds an agent's executable, and the names that this answers to. */
  private record Supplier(String variable, List<String> names) {}

  private static final List<Supplier> SUPPLIERS =
      List.of(new Supplier("CLAUDE_CODE_EXECPATH", List.of("rg")), new Supplier(CODEX, OF_CODEX));

  /** An agent that is a script has its interpreter as its executable, and that ignores the name. */
  private static final Pattern INTERPRETER = Pattern.compile(".*/(node|nodejs|bun)");

  private AgentPrograms() {}

  /**
   * Returns what bash is to run before the command, on the same line. A program that the machine
   * has is never replaced, so whatever was found on PATH for an exclusion or an audit still runs.
   */
  public static String definitions(String command, Map<String, String> environment) {
    StringBuilder text = new StringBuilder();
    for (Supplier supplier : SUPPLIERS) {
      String executable = environment.getOrDefault(supplier.variable(), "");
      if (!executable.startsWith("/") || INTERPRETER.matcher(executable).matches()) {
        continue;
      }
      String quoted = ShellQuoting.quote(executable);
      for (String name : supplier.names()) {
        if (mentions(command, name)) {
          text.append("type " + name + " &>/dev/null || ")
              .append(name + "() (exec -a " + name + " " + quoted + " \"$@\"); ");
        }
      }
    }
    return text.toString();
  }

  /** Tells whether the name stands in the command as a whole word. */
  public static boolean mentions(String command, String name) {
    return command.contains(name) && Pattern.compile("\\b" + name + "\\b").matcher(command).find();
  }
}
