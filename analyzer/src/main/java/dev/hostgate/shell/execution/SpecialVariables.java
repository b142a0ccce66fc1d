package dev.hostgate.shell.execution;

import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variables that bash sets by itself. */
public final class SpecialVariables {
  private SpecialVariables() {}

  /** Returns a variable whose value bash computes on every use, or null for any other name. */
  public static @Nullable VariableBinding dynamic(String name, ExecutionPath execution) {
    return switch (name) {
      case "?",
          "$",
          "!",
          "RANDOM",
          "SRANDOM",
          "SECONDS",
          "LINENO",
          "BASHPID",
          "EPOCHSECONDS",
          "BASH_SUBSHELL",
          "SHLVL",
          "HISTCMD" ->
          hole(Hole.NUMBER, name);
      case "-", "EPOCHREALTIME", "SHELLOPTS", "BASHOPTS" -> hole(Hole.WORD, name);
      case "_" -> execution.frame.source().usesLastArgument() ? null : hole(Hole.ANY, name);
      case "BASH_COMMAND", "BASH_EXECUTION_STRING", "BASH_ARGV0" -> hole(Hole.ANY, name);
      case "PIPESTATUS",
          "BASH_VERSINFO",
          "GROUPS",
          "DIRSTACK",
          "BASH_ARGV",
          "BASH_ARGC",
          "BASH_LINENO",
          "BASH_CMDS",
          "BASH_ALIASES" ->
          VariableBinding.of(ArrayElements.unknown("$" + name));
      case "BASH_SOURCE" -> stack(execution.frame.source().invokedAs(), name);
      case "FUNCNAME" ->
          execution.frame.function() == null
              ? VariableBinding.UNSET
              : stack(PartialString.of(execution.frame.function()), name);
      default -> null;
    };
  }

  /**
   * Returns what a variable starts as when the environment does not have it. That is {@code
   * otherwise} unless bash sets it.
   */
  public static VariableBinding preset(String name, VariableBinding otherwise) {
    return switch (name) {
      case "UID", "EUID", "PPID" -> hole(Hole.NUMBER, name);
      case "HOSTNAME", "HOSTTYPE", "OSTYPE", "MACHTYPE" -> hole(Hole.WORD, name);
      case "BASH_VERSION" ->
          VariableBinding.of(
              PartialString.unknown(Hole.NUMBER, "$" + name)
                  .plus(PartialString.unknown(Hole.WORD, "")));
      case "0" -> VariableBinding.of(PartialString.of("bash"));
      case "BASH", "SHELL" -> VariableBinding.of(PartialString.of("/bin/bash"));
      case "PATH" -> VariableBinding.of(PartialString.of("/usr/local/bin:/usr/bin:/bin"));
      default -> otherwise;
    };
  }

  private static VariableBinding hole(Hole hole, String name) {
    return VariableBinding.of(PartialString.unknown(hole, "$" + name));
  }

  private static VariableBinding stack(PartialString top, String name) {
    return VariableBinding.of(
        ArrayElements.of(List.of(top, PartialString.unknown(Hole.WORDS, "$" + name))));
  }
}
