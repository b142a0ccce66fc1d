package dev.hostgate.tool.wrappers;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ArgumentQuoting;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** GNU parallel: fills a command with each combination of arguments and gives it to a shell. */
public final class Parallel implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/parallel", "common");

  /** Options that deal out the arguments in ways that are not mirrored. */
  private static final String[] REGROUPING = {
    "-C", "-N", "-n", "-L", "-m", "-X", "--xargs", "--header"
  };

  private static final PartialString ANY = PartialString.unknown("an argument of parallel");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has(
        "-h", "-V", "--dry-run", "--citation", "--number-of-cores", "--number-of-cpus")) {
      return;
    }
    List<PartialString> operands = WrappedCommand.find(call, OPTIONS, options, 0);
    int end = 0;
    while (end < operands.size() && !operands.get(end).startsWith(":::")) {
      end++;
    }
    List<PartialString> command = operands.subList(0, end);
    if (!contactWorkers(call, options)) {
      return;
    }
    if (options.has("-q")) {
      command =
          command.stream()
              .map(word -> word.contains("{") ? word : ArgumentQuoting.quote(word))
              .toList();
    }
    PartialString template = PartialString.join(" ", command);
    if (options.has("--pipe", "--pipepart") || call.program().equals("sem")) {
      run(call, options, template);
      return;
    }
    PartialString marker = options.value("-I");
    if (marker != null) {
      template = ArgumentMarkers.fill(template, marker.chars(), PartialString.of("{}"));
    }
    for (List<PartialString> job :
        jobs(options, sources(call, options, ArgumentLists.after(end, operands)))) {
      call.step();
      run(call, options, command.isEmpty() ? PartialString.join(" ", job) : fill(template, job));
    }
  }

  /** Reports the machines that jobs are sent to, and tells whether any job runs here. */
  private static boolean contactWorkers(ToolCall call, ParsedOptions options) {
    if (options.has("--slf")) {
      call.unresolved("the machines in --sshloginfile are not read");
    }
    boolean here = !options.has("-S");
    for (PartialString list : options.values("-S")) {
      for (PartialString entry : list.split(',')) {
        PartialString login = entry.derive(entry.chars().replaceFirst("^(@[^/]*/)?(\\d+/)?", ""));
        if (login.is(":")) {
          here = true;
        } else {
          PartialString ssh =
              login.contains(" ")
                  ? login
                  : PartialString.of("ssh ").plus(ArgumentQuoting.quote(login));
          call.shell(ssh.plus(" true")).via("--sshlogin").delegate();
        }
      }
    }
    return here;
  }

  private static void run(ToolCall call, ParsedOptions options, PartialString script) {
    ChildLaunch launch =
        call.launch(List.of(PartialString.of("/bin/bash"), PartialString.of("-c"), script))
            .stdin(ANY);
    PartialString folder = options.value("--workdir");
    (folder == null ? launch : launch.in(call.file(folder))).run();
  }

  private static List<List<PartialString>> sources(
      ToolCall call, ParsedOptions options, List<PartialString> words) {
    List<List<PartialString>> sources = new ArrayList<>();
    options.values("-a").forEach(file -> sources.add(read(call, options, file)));
    boolean files = false;
    for (PartialString word : words) {
      if (word.startsWith(":::")) {
        files = word.startsWith("::::");
        if (!files) {
          sources.add(new ArrayList<>());
        }
      } else if (files) {
        sources.add(read(call, options, word));
      } else {
        sources
            .get(sources.size() - 1)
            .add(word.maySplit() ? PartialString.unknown(word.source()) : word);
      }
    }
    return sources.isEmpty() ? List.of(read(call, options, PartialString.of("-"))) : sources;
  }

  private static List<PartialString> read(
      ToolCall call, ParsedOptions options, PartialString file) {
    PartialString text = (file.is("-") ? call.stdin() : call.file(file)).read();
    PartialString delimiter = options.has("-0") ? PartialString.of("\0") : options.value("-d");
    Character separator =
        XargsInput.separator(delimiter == null ? PartialString.of("\n") : delimiter);
    if (text == null || separator == null) {
      return List.of(ANY);
    }
    List<PartialString> items = new ArrayList<>(XargsInput.items(text, separator));
    if (XargsInput.mayHoldMoreItems(text)) {
      items.add(PartialString.unknown(text.source()));
    }
    return items;
  }

  /** Linked sources give some of these combinations, so all of them are a safe answer. */
  private static List<List<PartialString>> jobs(
      ParsedOptions options, List<List<PartialString>> sources) {
    long count = 1;
    List<List<PartialString>> filled = new ArrayList<>();
    for (List<PartialString> source : sources) {
      filled.add(source.isEmpty() ? List.of(PartialString.EMPTY) : source);
      count = LongMath.saturatedMultiply(count, Math.max(1, source.size()));
    }
    return count > Xargs.MAX_COMMANDS || options.has(REGROUPING)
        ? List.of(List.of(ANY))
        : Lists.cartesianProduct(filled);
  }

  private static PartialString fill(PartialString template, List<PartialString> job) {
    PartialString filled = ReplacementStrings.fill(template, job, ArgumentQuoting::quote);
    return filled != null
        ? filled
        : template
            .plus(" ")
            .plus(PartialString.join(" ", job.stream().map(ArgumentQuoting::quote).toList()));
  }
}
