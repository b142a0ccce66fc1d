package dev.hostgate.tool.interpreters;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.code.CodeReader;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an interpreter runs.
 *
 * @param inline the code from an option or a stream, if it has any
 * @param file the script, if it is no stream
 * @param args what the code gets as arguments
 */
record InterpreterInput(
    @Nullable PartialString inline, @Nullable FileRef file, List<PartialString> args) {
  /** Returns the script that the first operand names, or else standard input. */
  static InterpreterInput ofOperands(ToolCall call, List<PartialString> operands) {
    PartialString script =
        operands.isEmpty() || operands.get(0).is("-")
            ? PartialString.of("/dev/stdin")
            : operands.get(0);
    List<PartialString> args = operands.subList(Math.min(1, operands.size()), operands.size());
    return script.startsWith("/dev/")
        ? new InterpreterInput(call.file(script).read(), null, args)
        : new InterpreterInput(null, call.file(script), args);
  }

  void readWith(ToolCall call, CodeReader reader) {
    if (inline != null) {
      call.runs(inline);
      reader.runInline(inline);
    } else if (file != null) {
      reader.runFiles(List.of(file));
    }
  }
}
