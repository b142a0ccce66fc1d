package dev.hostgate.shell.builtin;

import com.google.common.base.CharMatcher;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.words.BackslashEscapes;
import dev.hostgate.shell.words.Printf;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The builtins {@code echo} and {@code printf}. */
final class OutputBuiltins {
  private static final CharMatcher ECHO_FLAG = CharMatcher.anyOf("neE");

  private OutputBuiltins() {}

  static ExitStates echo(ShellCall call) {
    ExecutionPath execution = call.execution();
    if (!new DescriptorStreams(execution).isCaptured("1")) {
      return ExitStates.ok(execution.state);
    }
    List<PartialString> args = call.args();
    StringBuilder flags = new StringBuilder();
    while (!args.isEmpty() && isEchoFlag(args.get(0).chars())) {
      flags.append(args.get(0).chars());
      args = args.subList(1, args.size());
    }
    PartialString text = PartialString.join(" ", args).plus(flags.indexOf("n") < 0 ? "\n" : "");
    // A shell called sh may be dash, whose echo always decodes, or bash.
    boolean decodes =
        flags.lastIndexOf("e") > flags.lastIndexOf("E")
            || (text.contains("\\") && execution.option("xpg_echo") && execution.either());
    call.print(
        decodes ? BackslashEscapes.decode(text, BackslashEscapes.Dialect.ECHO).text() : text);
    return ExitStates.ok(execution.state);
  }

  private static boolean isEchoFlag(String arg) {
    return arg.length() > 1 && arg.startsWith("-") && ECHO_FLAG.matchesAllOf(arg.substring(1));
  }

  static ExitStates printf(ShellCall call) {
    ExecutionPath execution = call.execution();
    List<PartialString> args = call.args();
    PartialString variable = null;
    if (args.size() > 1 && args.get(0).startsWith("-v")) {
      boolean attached = args.get(0).length() > 2;
      variable = attached ? args.get(0).substring(2) : args.get(1);
      args = args.subList(attached ? 1 : 2, args.size());
    }
    args = !args.isEmpty() && args.get(0).is("--") ? args.subList(1, args.size()) : args;
    if (!args.isEmpty() && (variable != null || new DescriptorStreams(execution).isCaptured("1"))) {
      PartialString text =
          Printf.format(
              args.get(0), args.subList(1, args.size()), execution.context.budget::characters);
      if (variable == null) {
        call.print(text);
      } else {
        Assignments.assignNamed(execution, variable, text);
      }
    }
    return ExitStates.either(execution.state);
  }
}
