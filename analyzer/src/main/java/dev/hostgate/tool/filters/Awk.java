package dev.hostgate.tool.filters;

import com.google.common.collect.Iterables;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** awk: follows the commands that its program runs, and gawk's network files. */
public final class Awk implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("filters/awk", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("-h", "-V", "-S")) {
      return;
    }
    List<PartialString> programs = new ArrayList<>(options.values("-e"));
    for (PartialString file : options.values("-f")) {
      PartialString program = PathNames.input(call, file).read();
      programs.add(program == null ? PartialString.unknown("a missing file") : program);
    }
    List<PartialString> operands = new ArrayList<>(options.operands());
    if (programs.isEmpty() && !operands.isEmpty()) {
      programs.add(operands.remove(0));
    }
    programs.forEach(program -> follow(call, program));
    if (!options.isDoubtful()
        && !options.has("-i", "-l", "-W")
        && programs.stream().allMatch(each -> each.isKnown() && new AwkTokens(each).isSilent())) {
      call.print(PartialString.EMPTY);
    }
    for (PartialString library : options.values("-i")) {
      if (library.is("inplace")) {
        operands.forEach(file -> call.file(file).write(PartialString.unknown("the output of awk")));
      } else {
        call.opaque();
      }
    }
    if (options.has("-l")) {
      call.opaque();
    }
    for (PartialString word : Iterables.concat(options.values("-v"), operands)) {
      contactNetworkFile(call, word.substring(word.indexOf('=') + 1));
    }
  }

  private static void follow(ToolCall call, PartialString program) {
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
            call.file(tokens.stringFrom(i + 1)).write(PartialString.unknown("the output of awk"));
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

  private static void run(ToolCall call, PartialString command) {
    if (!command.isKnown()) {
      call.opaque();
    }
    if (!command.knownPrefix().isEmpty() && !command.startsWith("/inet")) {
      call.shell(command)
          .stdin(PartialString.unknown("the output of awk"))
          .via("the awk program")
          .run();
    }
  }

  /** The form is {@code /inet/protocol/local port/host/port}; a server's host is 0. */
  private static void contactNetworkFile(ToolCall call, PartialString path) {
    if (!path.startsWith("/inet/") && !path.startsWith("/inet4/") && !path.startsWith("/inet6/")) {
      return;
    }
    List<PartialString> parts = path.split('/');
    if (parts.size() == 6 && !parts.get(4).is("0")) {
      call.contact(parts.get(4), Ports.parse(parts.get(5).chars()), "a network file of awk");
    } else if (parts.size() != 6 && !path.isKnown()) {
      call.unresolved(path.explain("the network file"));
    }
  }
}
