package dev.hostgate.program.everyday;

import com.google.common.collect.Iterables;
import dev.hostgate.net.Ports;
import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;

/** awk: follows the commands that its program runs, and gawk's network files. */
public final class Awk implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -F|--field-separator= -v|--assign= -f|--file|-E|--exec= -e|--source= -i|--include=
          -l|--load= -W= -S|--sandbox -b -c -n -M -N -O -P -r -h|--help -V|--version
          """,
          Style.STOP_AT_OPERAND);

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    if (options.has("-h", "-V", "-S")) {
      return;
    }
    List<Text> programs = new ArrayList<>(options.values("-e"));
    for (Text file : options.values("-f")) {
      Text program = PathNames.input(call, file).read();
      programs.add(program == null ? Text.unknown("a missing file") : program);
    }
    List<Text> operands = new ArrayList<>(options.operands());
    if (programs.isEmpty() && !operands.isEmpty()) {
      programs.add(operands.remove(0));
    }
    programs.forEach(program -> follow(call, program));
    if (!options.isDoubtful()
        && !options.has("-i", "-l", "-W")
        && programs.stream().allMatch(each -> each.isKnown() && new AwkTokens(each).isSilent())) {
      call.print(Text.EMPTY);
    }
    for (Text library : options.values("-i")) {
      if (library.is("inplace")) {
        operands.forEach(file -> call.file(file).write(Text.unknown("the output of awk")));
      } else {
        call.opaque();
      }
    }
    if (options.has("-l")) {
      call.opaque();
    }
    for (Text word : Iterables.concat(options.values("-v"), operands)) {
      contactNetworkFile(call, word.substring(word.indexOf('=') + 1));
    }
  }

  private static void follow(Call call, Text program) {
    if (program.asWords().maySplit()) {
      call.opaque();
    }
    AwkTokens tokens = new AwkTokens(program);
    for (int i = 0; i < tokens.size(); i++) {
      switch (tokens.at(i)) {
        case "system" -> run(call, tokens.stringFrom(i + 2));
        case "|", "|&" ->
            run(
                call,
                tokens.at(i + 1).equals("getline")
                    ? tokens.stringUpTo(i - 1)
                    : tokens.stringFrom(i + 1));
        case ">", ">>" -> {
          if (tokens.isString(i + 1) && tokens.isInPrint(i)) {
            call.file(tokens.stringFrom(i + 1)).write(Text.unknown("the output of awk"));
          }
        }
        case "@" -> call.opaque();
        default -> {
          if (tokens.at(i).startsWith("\"/inet")) {
            contactNetworkFile(call, tokens.stringFrom(i));
          }
        }
      }
    }
  }

  private static void run(Call call, Text command) {
    if (!command.isKnown()) {
      call.opaque();
    }
    if (!command.knownPrefix().isEmpty() && !command.startsWith("/inet")) {
      call.shell(command).stdin(Text.unknown("the output of awk")).via("the awk program").run();
    }
  }

  /** The form is {@code /inet/protocol/local port/host/port}; a server's host is 0. */
  private static void contactNetworkFile(Call call, Text path) {
    if (!path.startsWith("/inet/") && !path.startsWith("/inet4/") && !path.startsWith("/inet6/")) {
      return;
    }
    List<Text> parts = path.split('/');
    if (parts.size() == 6 && !parts.get(4).is("0")) {
      call.contact(parts.get(4), Ports.parse(parts.get(5).chars()), "a network file of awk");
    } else if (parts.size() != 6 && !path.isKnown()) {
      call.unresolved(path.explain("the network file"));
    }
  }
}
