package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** fd: follows the commands that it runs for the files that it finds. */
public final class Fd implements ToolModel {
  private static final Pattern EXEC = Pattern.compile("--exec|--exec-batch|-[HIusigFalLp01]*[xX]");
  private static final PartialString FOUND =
      PartialString.of("./").plus(PartialString.unknown("a file that fd finds"));

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> command = null;
    for (PartialString arg : call.args()) {
      if (command != null && arg.is(";")) {
        run(call, command);
        command = null;
      } else if (command != null) {
        command.add(arg);
      } else if (EXEC.matcher(arg.chars()).matches()) {
        command = new ArrayList<>();
      } else if (arg.startsWith("--exec=") || arg.startsWith("--exec-batch=")) {
        run(call, List.of(arg.substring(arg.indexOf('=') + 1)));
      }
    }
    if (command != null) {
      run(call, command);
    }
  }

  private static void run(ToolCall call, List<PartialString> command) {
    List<PartialString> argv = new ArrayList<>();
    for (PartialString word : command) {
      argv.add(
          Objects.requireNonNullElse(
              ReplacementStrings.fill(word, List.of(FOUND), path -> path), word));
    }
    if (argv.equals(command)) {
      argv.add(FOUND);
    }
    call.launch(argv).via("fd --exec").run();
  }
}
