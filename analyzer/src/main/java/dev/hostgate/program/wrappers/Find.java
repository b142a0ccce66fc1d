package dev.hostgate.program.wrappers;

import dev.hostgate.program.Call;
import dev.hostgate.program.Launch;
import dev.hostgate.program.Model;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** find: follows the commands of its actions. Which files match is left unknown. */
public final class Find implements Model {
  private static final String FOUND = "a file that find finds";

  /** Tests whose value is free text, and so may look like an action. */
  private static final Set<String> PATTERNS =
      Set.of("-name", "-iname", "-path", "-ipath", "-wholename", "-regex", "-iregex", "-printf");

  @Override
  public void analyse(Call call) {
    List<Text> args = call.args();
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
            call.file(args.get(next++)).write(Text.unknown("the output of find"));
          }
        }
        case "-delete" ->
            starts(args).forEach(start -> call.file(start).resolve(Text.unknown(FOUND)).delete());
        default -> next += PATTERNS.contains(word) ? 1 : 0;
      }
    }
  }

  private static int endOfCommand(List<Text> args, int start) {
    int end = start;
    while (end < args.size()
        && !args.get(end).is(";")
        && !(args.get(end).is("+") && args.get(end - 1).contains("{}"))) {
      end++;
    }
    return end;
  }

  private static void run(Call call, List<Text> command, String action, boolean many) {
    boolean inFolder = action.endsWith("dir");
    for (Text start : starts(call.args())) {
      call.step();
      boolean itself = start.isKnown() && call.file(start).isFile();
      Text path =
          itself ? start : start.plus(start.endsWith("/") ? "" : "/").plus(Text.unknown(FOUND));
      Text shown = inFolder ? Text.of("./").plus(Text.unknown(FOUND)) : path;
      List<Text> argv = new ArrayList<>();
      for (Text word : command) {
        argv.add(Quoting.fill(word, "{}", shown));
      }
      if (many && !itself) {
        argv.add(shown);
      }
      Launch launch = call.launch(argv).via("find " + action);
      (inFolder ? launch.in(call.file(Text.unknown("a folder that find finds"))) : launch).run();
    }
  }

  private static Set<Text> starts(List<Text> args) {
    Set<Text> starts = new LinkedHashSet<>();
    boolean debugOption = false;
    for (Text arg : args) {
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
      starts.add(args.contains(Text.of("-files0-from")) ? Text.unknown(FOUND) : Text.of("."));
    }
    return starts;
  }
}
