package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** find: follows the commands of its actions. Which files match is left unknown. */
public final class Find implements ToolModel {
  private static final String FOUND = "a file that find finds";

  private static final Set<String> PATTERNS = ToolTables.names("wrappers/find", "patterns");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    int next = 0;
    while (next < args.size()) {
      String word = args.get(next++).chars();
      switch (word) {
        case "-exec", "-ok", "-execdir", "-okdir" -> {
          int end = endOfCommand(args, next);
          if (end > next) {
            boolean many = end < args.size() && args.get(end).is("+");
            run(call, args.subList(next, end), word, many);
          }
          next = end + 1;
        }
        case "-fprint", "-fprint0", "-fprintf", "-fls" -> {
          if (next < args.size()) {
            call.file(args.get(next++)).write(PartialString.unknown("the output of find"));
          }
        }
        case "-delete" ->
            starts(args)
                .forEach(start -> call.file(start).resolve(PartialString.unknown(FOUND)).delete());
        default -> next += PATTERNS.contains(word) ? 1 : 0;
      }
    }
  }

  private static int endOfCommand(List<PartialString> args, int start) {
    int end = start;
    while (end < args.size()
        && !args.get(end).is(";")
        && !(args.get(end).is("+") && args.get(end - 1).contains("{}"))) {
      end++;
    }
    return end;
  }

  private static void run(ToolCall call, List<PartialString> command, String action, boolean many) {
    boolean inFolder = action.endsWith("dir");
    for (PartialString start : starts(call.args())) {
      call.step();
      boolean itself = start.isKnown() && call.file(start).isFile();
      PartialString path =
          itself
              ? start
              : start.plus(start.endsWith("/") ? "" : "/").plus(PartialString.unknown(FOUND));
      PartialString shown =
          inFolder ? PartialString.of("./").plus(PartialString.unknown(FOUND)) : path;
      List<PartialString> argv = new ArrayList<>();
      for (PartialString word : command) {
        argv.add(ArgumentMarkers.fill(word, "{}", shown));
      }
      if (many && !itself) {
        argv.add(shown);
      }
      ChildLaunch launch = call.launch(argv).via("find " + action);
      (inFolder ? launch.in(call.file(PartialString.unknown("a folder that find finds"))) : launch)
          .run();
    }
  }

  private static Set<PartialString> starts(List<PartialString> args) {
    Set<PartialString> starts = new LinkedHashSet<>();
    boolean debugOption = false;
    for (PartialString arg : args) {
      if (arg.startsWith("-") || arg.is("(") || arg.is("!")) {
        if (!arg.chars().matches("-[HLPDE-]|-O\\d")) {
          break;
        }
      } else if (!debugOption) {
        starts.add(arg.asOneWord());
      }
      debugOption = arg.is("-D");
    }
    if (starts.isEmpty()) {
      starts.add(
          args.contains(PartialString.of("-files0-from"))
              ? PartialString.unknown(FOUND)
              : PartialString.of("."));
    }
    return starts;
  }
}
