package dev.hostgate.tool.everyday;

import com.google.common.collect.Lists;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.math.NumberUtils;

/** tar: follows the programs that its options name, and an archive on another machine. */
public final class Tar implements ToolModel {
  private static final String WITH_VALUE = "bCfFgHIKLNTVX";
  private static final List<String> COMMANDS =
      List.of("--to-command", "--use-compress-program", "--info-script");
  private static final OptionTable OPTIONS = ToolTables.options("everyday/tar", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(withDashes(call.args()));
    if (options.has("--help")) {
      return;
    }
    PartialString data = PartialString.unknown("the contents of an archive");
    for (String option : COMMANDS) {
      options.values(option).forEach(script -> call.shell(script).stdin(data).via(option).run());
    }
    for (PartialString action : options.values("--checkpoint-action")) {
      if (action.startsWith("exec=") || action.knownPrefix().isEmpty()) {
        call.shell(action.substring(action.indexOf('=') + 1)).via("--checkpoint-action").run();
      }
    }
    if (options.has("-x") && !options.has("-O", "--to-command")) {
      unpackNamedMembers(call, options, data);
    }
    PartialString archive = options.has("-f") ? options.value("-f") : call.firstEnv("TAPE");
    int colon = archive == null ? -1 : archive.indexOf(':');
    if (archive != null
        && colon > 0
        && !options.has("--force-local")
        && !archive.substring(0, colon).contains("/")) {
      // Distributions build tar with rsh, which is ssh on today's machines.
      PartialString shell =
          Objects.requireNonNullElse(options.value("--rsh-command"), PartialString.of("ssh"));
      call.launch(List.of(shell, archive.substring(0, colon), PartialString.of("rmt")))
          .via("a remote archive")
          .delegate();
    }
  }

  private static void unpackNamedMembers(ToolCall call, ParsedOptions options, PartialString data) {
    FileRef folder = call.cwd();
    int stripped =
        NumberUtils.toInt(
            Objects.requireNonNullElse(options.value("--strip-components"), PartialString.EMPTY)
                .chars());
    for (ParsedOptions.Item item : options.items()) {
      PartialString value = item.value();
      if (value != null && item.name().equals("-C")) {
        folder = folder.resolve(value);
      } else if (value != null && item.name().equals(ParsedOptions.OPERAND)) {
        PartialString member = PathNames.withoutLeading(value, stripped);
        Unzip.unpack(folder, options.has("--transform") ? PartialString.of("*") : member, data);
      }
    }
    if (options.operands().isEmpty() || options.has("-T")) {
      (options.has("--absolute-names") ? call.file("/") : folder)
          .rewrite(new TreeChange.Anything());
    }
  }

  /** Rewrites the old style, in which the values follow the first word's letters in order. */
  private static List<PartialString> withDashes(List<PartialString> args) {
    if (args.isEmpty() || args.get(0).startsWith("-")) {
      return args;
    }
    List<PartialString> rewritten = new ArrayList<>();
    int next = 1;
    for (char letter : Lists.charactersOf(args.get(0).chars())) {
      rewritten.add(PartialString.of("-" + letter));
      if (WITH_VALUE.indexOf(letter) >= 0 && next < args.size()) {
        rewritten.add(args.get(next++));
      }
    }
    rewritten.addAll(args.subList(next, args.size()));
    return rewritten;
  }
}
