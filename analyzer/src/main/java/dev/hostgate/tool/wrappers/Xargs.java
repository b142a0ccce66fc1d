package dev.hostgate.tool.wrappers;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** xargs: known input gives the exact commands, and unknown input gives holes. */
public final class Xargs implements ToolModel {
  /** Past this many commands, one with unknown arguments stands for them all. */
  static final int MAX_COMMANDS = 1024;

  private static final OptionTable OPTIONS = ToolTables.options("wrappers/xargs", "common");

  /** How input is dealt out. Of -I, -L and -n, the last one given counts. */
  private record Batching(@Nullable PartialString marker, boolean byLine, @Nullable Integer size) {
    static Batching of(ParsedOptions options) {
      Batching batching = new Batching(null, false, Integer.MAX_VALUE);
      for (ParsedOptions.Item item : options.items()) {
        PartialString value = item.value();
        switch (item.name()) {
          case "-I", "-i" ->
              batching = new Batching(value == null ? PartialString.of("{}") : value, true, 1);
          case "-L", "-l" -> batching = new Batching(null, true, count(value));
          case "-n" -> {
            if (batching.marker() == null || !PartialString.of("1").equals(value)) {
              batching = new Batching(null, false, count(value));
            }
          }
          default -> {}
        }
      }
      return batching;
    }

    private static @Nullable Integer count(@Nullable PartialString value) {
      Integer count = Ints.tryParse(value == null ? "1" : value.chars());
      return count == null || count < 1 ? null : count;
    }
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    List<PartialString> operands = WrappedCommand.find(call, OPTIONS, options, 0);
    List<PartialString> command = operands.isEmpty() ? PartialString.listOf("echo") : operands;
    Batching batching = Batching.of(options);
    PartialString file = options.value("-a");
    FileRef input = file == null || file.is("-") ? call.stdin() : call.file(file);
    if (operands.isEmpty() && batching.marker() == null) {
      call.print(input.filtered(text -> echoed(batches(text, options, batching))));
      return;
    }
    ToolModel model = ToolCatalog.find(command.get(0).chars());
    PartialString text = model == null || model.readsArguments() ? input.read() : null;
    List<List<PartialString>> batches =
        batches(
            text == null ? PartialString.unknown("the input of xargs") : text, options, batching);
    boolean inOrder =
        !options.has("-P")
            && batches.stream().flatMap(List::stream).allMatch(PartialString::isKnown);
    for (List<PartialString> batch : batches) {
      call.step();
      ChildLaunch launch = call.launch(arguments(command, batch, batching.marker()));
      if (file == null) {
        launch.stdin(PartialString.EMPTY);
      }
      if (inOrder) {
        launch.exec();
      } else {
        launch.run();
      }
    }
  }

  private static List<List<PartialString>> batches(
      PartialString input, ParsedOptions options, Batching batching) {
    boolean replacing = batching.marker() != null;
    List<List<PartialString>> lines = XargsInput.lines(input, options, replacing);
    Integer size = batching.size();
    List<List<PartialString>> batches = new ArrayList<>();
    if (lines != null && size != null && batching.byLine()) {
      for (List<List<PartialString>> group : Lists.partition(lines, size)) {
        batches.add(Lists.newArrayList(Iterables.concat(group)));
      }
    } else if (lines != null && size != null) {
      batches.addAll(Lists.partition(Lists.newArrayList(Iterables.concat(lines)), size));
    }
    if (lines == null || size == null || batches.size() > MAX_COMMANDS) {
      PartialString any =
          PartialString.unknown(input.isKnown() ? "the input of xargs" : input.source());
      return List.of(List.of(replacing ? any : any.asWords()));
    }
    if (batches.isEmpty() && !replacing && !options.has("-r")) {
      batches.add(List.of());
    }
    return batches;
  }

  private static List<PartialString> arguments(
      List<PartialString> command, List<PartialString> batch, @Nullable PartialString marker) {
    List<PartialString> argv = new ArrayList<>();
    for (PartialString word : command) {
      if (marker == null) {
        argv.add(word);
      } else if (marker.isKnown()) {
        argv.add(ArgumentMarkers.fill(word, marker.chars(), batch.get(0)));
      } else {
        argv.add(argv.isEmpty() ? word : PartialString.unknown(marker.source()));
      }
    }
    if (marker == null) {
      argv.addAll(batch);
    }
    return argv;
  }

  private static PartialString echoed(List<List<PartialString>> batches) {
    List<PartialString> lines = new ArrayList<>();
    for (List<PartialString> batch : batches) {
      if (!batch.isEmpty() && batch.get(0).startsWith("-")) {
        return PartialString.unknown("the output of xargs");
      }
      lines.add(PartialString.join(" ", batch).asOneWord().plus("\n"));
    }
    return PartialString.join("", lines);
  }
}
