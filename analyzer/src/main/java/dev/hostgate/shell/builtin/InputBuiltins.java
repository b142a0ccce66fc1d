package dev.hostgate.shell.builtin;

import com.google.common.primitives.Ints;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.expansion.PatternOperators;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.shell.words.InputLine;
import dev.hostgate.shell.words.VariableNames;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** The builtins {@code read} and {@code mapfile}. */
final class InputBuiltins {
  private static final OptionTable READ =
      OptionTable.of("-r -s -e -a= -d= -i= -n= -N= -p= -t= -u=", OptionTable.Style.STOP_AT_OPERAND);
  private static final OptionTable MAPFILE =
      OptionTable.of("-t -d= -n= -O= -s= -u= -C= -c=", OptionTable.Style.STOP_AT_OPERAND);

  private InputBuiltins() {}

  static ExitStates read(ShellCall call) {
    ExecutionPath execution = call.execution();
    ParsedOptions options = READ.parse(call.args());
    String descriptor = valueOr(options, "-u", "0").chars();
    PartialString input = input(execution, options, descriptor);
    PartialString limit = valueOr(options, options.has("-N") ? "-N" : "-n", "");
    Integer count =
        limit.isEmpty() ? Integer.valueOf(Integer.MAX_VALUE) : Ints.tryParse(limit.chars());
    if (count == null
        || options.has("-N")
        || (!limit.isEmpty() && !PatternOperators.isAscii(input))) {
      input =
          PartialString.unknown("a part of " + (input.isKnown() ? "the input" : input.source()));
    }
    InputLine line =
        InputLine.take(
            input,
            delimiter(options),
            options.has("-r"),
            count == null ? Integer.MAX_VALUE : count);
    new DescriptorStreams(execution)
        .leave(
            descriptor,
            line.rest().stream().<WrittenContent>map(WrittenContent.Literal::new).toList());

    PartialString separators = execution.variables().separators();
    PartialString array = options.value("-a");
    List<PartialString> names = options.operands();
    if (array != null) {
      assignArray(execution, array, ArrayElements.of(line.fields(separators)));
    } else if (names.isEmpty()) {
      Assignments.assign(execution, "REPLY", line.fields(PartialString.EMPTY, 1).get(0));
    } else {
      List<PartialString> fields = line.fields(separators, names.size());
      for (int i = 0; i < names.size(); i++) {
        Assignments.assignNamed(execution, names.get(i), fields.get(i));
      }
    }
    return ExitStates.of(options.has("-t") ? null : line.complete(), execution.state);
  }

  static ExitStates mapfile(ShellCall call) {
    ExecutionPath execution = call.execution();
    ParsedOptions options = MAPFILE.parse(call.args());
    String descriptor = valueOr(options, "-u", "0").chars();
    PartialString input = input(execution, options, descriptor);
    char delimiter = delimiter(options);
    List<PartialString> pieces = input.split(delimiter);
    execution.context.budget.steps(pieces.size());
    List<PartialString> lines = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      boolean last = i == pieces.size() - 1;
      PartialString piece = pieces.get(i).asWords();
      if (!last || !piece.isEmpty()) {
        lines.add(
            last || options.has("-t") || delimiter == '\0'
                ? piece
                : piece.plus(String.valueOf(delimiter)));
      }
    }
    ArrayElements elements = ArrayElements.of(lines);
    if (options.has("-n", "-O", "-s")) {
      elements = elements.madeUncertain("a part of the lines that mapfile reads");
    } else {
      new DescriptorStreams(execution).leave(descriptor, List.of(WrittenContent.empty()));
    }
    if (options.has("-C")) {
      call.unresolved("the callback of mapfile is not followed");
    }
    assignArray(
        execution,
        options.operands().isEmpty() ? PartialString.of("MAPFILE") : options.operands().get(0),
        elements);
    return ExitStates.either(execution.state);
  }

  private static PartialString input(
      ExecutionPath execution, ParsedOptions options, String descriptor) {
    return options.isDoubtful() || Hole.isMark(delimiter(options))
        ? PartialString.unknown("input that is read in a way that is not known")
        : new FileOverlay(execution).text(new DescriptorStreams(execution).content(descriptor));
  }

  private static void assignArray(
      ExecutionPath execution, PartialString name, ArrayElements elements) {
    if (VariableNames.isName(name.chars())) {
      execution.variables().assign(name.chars(), elements);
    } else if (!name.isKnown()) {
      execution.variables().noteUnknownAssignments("an assignment to " + name.source());
    }
  }

  private static char delimiter(ParsedOptions options) {
    PartialString delimiter = valueOr(options, "-d", "\n");
    return delimiter.isEmpty() ? '\0' : delimiter.chars().charAt(0);
  }

  private static PartialString valueOr(ParsedOptions options, String name, String fallback) {
    PartialString value = options.value(name);
    return value == null ? PartialString.of(fallback) : value;
  }
}
