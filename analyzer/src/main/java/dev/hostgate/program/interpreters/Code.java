package dev.hostgate.program.interpreters;

import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.code.CodeReader;
import dev.hostgate.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an interpreter runs.
 *
 * @param inline the code from an option or a stream, if it has any
 * @param file the script, if it is no stream
 * @param args what the code gets as arguments
 */
record Code(@Nullable Text inline, @Nullable FileRef file, List<Text> args) {
  /** Returns the script that the first operand names, or else standard input. */
  static Code ofOperands(Call call, List<Text> operands) {
    Text script =
        operands.isEmpty() || operands.get(0).is("-") ? Text.of("/dev/stdin") : operands.get(0);
    List<Text> args = operands.subList(Math.min(1, operands.size()), operands.size());
    return script.startsWith("/dev/")
        ? new Code(call.file(script).read(), null, args)
        : new Code(null, call.file(script), args);
  }

  void readWith(Call call, CodeReader reader) {
    if (inline != null) {
      call.runs(inline);
      reader.runInline(inline);
    } else if (file != null) {
      reader.runFiles(List.of(file));
    }
  }
}
