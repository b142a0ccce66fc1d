package dev.hostgate.jobs;

import dev.hostgate.state.LinuxProcess;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the agent that has started a launcher. */
public final class AgentProcess {
  private static final Pattern SHELL = Pattern.compile("(ba|da|z|k|a)?sh");
  private static final Pattern COMMAND_OPTION = Pattern.compile("-[a-z]*c[a-z]*");
  private static final Pattern OPTION_WITH_VALUE =
      Pattern.compile("[-+][a-z]*[oO]|--(rcfile|init-file)");
  private static final Set<String> WRAPPERS =
      Set.of("env", "timeout", "nohup", "nice", "setsid", "script", "bwrap");

  private AgentProcess() {}

  /** Returns the nearest ancestor that does not exist just for this command, or null. */
  public static @Nullable LinuxProcess above(long launcher) {
    LinuxProcess process = LinuxProcess.of(launcher);
    do {
      process = process == null ? null : process.parent();
    } while (process != null && isForOneCommand(process));
    return process;
  }

  private static boolean isForOneCommand(LinuxProcess process) {
    String name = process.name();
    List<String> arguments = process.arguments();
    if (!SHELL.matcher(name).matches()) {
      return WRAPPERS.contains(name);
    }
    for (int at = 1; at < arguments.size() && arguments.get(at).matches("[-+].+"); at++) {
      if (COMMAND_OPTION.matcher(arguments.get(at)).matches()) {
        return true;
      }
      at += OPTION_WITH_VALUE.matcher(arguments.get(at)).matches() ? 1 : 0;
    }
    // A subshell has its parent's arguments.
    LinuxProcess parent = process.parent();
    return parent != null && parent.arguments().equals(arguments);
  }
}
