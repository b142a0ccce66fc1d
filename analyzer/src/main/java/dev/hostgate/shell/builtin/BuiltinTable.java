package dev.hostgate.shell.builtin;

import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.expansion.ArithmeticEvaluator;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.value.PartialString;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of bash's builtins. */
public final class BuiltinTable {
  private static final Set<String> ALSO_PROGRAMS =
      Set.of("echo", "printf", "test", "[", "true", "false", "pwd", "kill");

  private BuiltinTable() {}

  /**
   * Tells whether a builtin also exists as a program, which {@code env} or {@code xargs} can start.
   */
  public static boolean isAlsoProgram(String name) {
    return ALSO_PROGRAMS.contains(name);
  }

  /** Runs the builtin that the command names; returns null if it names none. */
  public static @Nullable ExitStates run(ShellCall call) {
    return run(call.invokedAs().chars(), call);
  }

  public static @Nullable ExitStates run(String name, ShellCall call) {
    ExecutionPath execution = call.execution();
    return switch (name) {
      case ":", "true" -> ExitStates.ok(execution.state);
      case "false" -> ExitStates.failed(execution.state);
      case "test", "[" -> TestBuiltin.run(call);
      case "echo" -> OutputBuiltins.echo(call);
      case "printf" -> OutputBuiltins.printf(call);
      case "read" -> InputBuiltins.read(call);
      case "mapfile", "readarray" -> InputBuiltins.mapfile(call);
      case "getopts" -> GetoptsBuiltin.run(call);
      case "cd" -> DirectoryBuiltins.cd(call);
      case "pushd" -> DirectoryBuiltins.pushd(call);
      case "popd" -> DirectoryBuiltins.popd(call);
      case "pwd" -> DirectoryBuiltins.pwd(call);
      case "declare", "typeset", "local", "export", "readonly" -> DeclarationBuiltins.declare(call);
      case "unset" -> DeclarationBuiltins.unset(call);
      case "let" -> let(call);
      case "set" -> OptionBuiltins.set(call);
      case "shopt" -> OptionBuiltins.shopt(call);
      case "shift" -> OptionBuiltins.shift(call);
      case "alias" -> AliasBuiltins.define(call);
      case "unalias" -> AliasBuiltins.remove(call);
      case "trap" -> TrapBuiltin.set(call);
      case "eval" -> CodeBuiltins.eval(call);
      case "source", "." -> CodeBuiltins.source(call);
      case "command" -> CodeBuiltins.command(call);
      case "builtin" -> CodeBuiltins.builtin(call);
      case "exec" -> CodeBuiltins.exec(call);
      case "exit" -> JumpBuiltins.exit(call);
      case "return" -> JumpBuiltins.leaveFunction(call);
      case "break", "continue" -> JumpBuiltins.leaveLoop(call);
      case "hash", "enable", "compgen", "fc", "jobs" -> checkOptionsThatRunCode(call);
      case "wait",
          "kill",
          "bg",
          "fg",
          "disown",
          "suspend",
          "logout",
          "bind",
          "complete",
          "compopt" ->
          ExitStates.either(execution.state);
      case "type" -> CodeBuiltins.type(call);
      case "dirs", "umask", "ulimit", "times", "help", "history", "caller" -> {
        call.printUnknown();
        yield ExitStates.either(execution.state);
      }
      default -> null;
    };
  }

  private static ExitStates let(ShellCall call) {
    Long last = null;
    for (PartialString expression : call.args()) {
      last =
          ArithmeticEvaluator.evaluate(
              call.execution(),
              expression.derive(
                  expression.chars().replace(Assignments.ARRAY, "").replace("'", "")));
    }
    return ExitStates.of(last == null ? null : last != 0, call.execution().state);
  }

  /**
   * Handles the builtins that, with certain options, run commands or change what a command's name
   * means.
   */
  private static ExitStates checkOptionsThatRunCode(ShellCall call) {
    String letters =
        switch (call.program()) {
          case "hash" -> "p";
          // The word list is expanded again.
          case "compgen" ->
              call.args().stream().anyMatch(BuiltinTable::maySubstitute) ? "CFW" : "CF";
          case "jobs" -> "x";
          case "enable" -> "fn";
          default -> "es";
        };
    for (PartialString arg : call.args()) {
      if (arg.startsWith("-") && arg.chars().chars().anyMatch(c -> letters.indexOf(c) >= 0)) {
        String why =
            call.program() + " " + arg.substring(0, 2) + " may run commands that are not followed";
        if (call.program().equals("compgen")) {
          call.execution().context.handlers.findings().completionMayRunCode(call, why);
        } else {
          call.unresolved(why);
        }
      }
    }
    call.printUnknown();
    return ExitStates.either(call.execution().state);
  }

  private static boolean maySubstitute(PartialString word) {
    return !word.isKnown() || word.contains("(") || word.contains("`") || word.contains("$");
  }
}
