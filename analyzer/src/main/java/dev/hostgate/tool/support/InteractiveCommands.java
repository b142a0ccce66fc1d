package dev.hostgate.tool.support;

import com.google.common.collect.Lists;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.function.Predicate;

/** The commands that an interactive client, such as ftp or psql, is fed from a file or a pipe. */
public final class InteractiveCommands {
  private InteractiveCommands() {}

  /** Returns the lines that can be read. The rest may run a shell, and so is opaque. */
  public static List<PartialString> commands(ToolCall call, FileRef input) {
    return commands(call, input, line -> !line.isBlank());
  }

  /** Returns only the wanted lines, of input that may be as long as a database dump. */
  public static List<PartialString> commands(
      ToolCall call, FileRef input, Predicate<String> wanted) {
    PartialString text = input.read();
    if (text == null || (!text.isKnown() && text.length() == 1)) {
      call.opaque();
      return List.of();
    }
    return Lists.transform(InputFiles.lines(call, input, text, wanted), PartialString::strip);
  }

  /** Returns the commands of a client that has no destination unless they give it one. */
  public static List<PartialString> decidingCommands(ToolCall call) {
    PartialString text = call.stdin().read();
    if (text != null && !text.isKnown() && text.length() == 1) {
      call.unresolved(text.explain("the list of its commands"));
    }
    return commands(call, call.stdin());
  }

  /** Tells whether a command is {@code open}, which these clients let one abbreviate. */
  public static boolean isOpen(List<PartialString> words) {
    return words.size() > 1 && !words.get(0).isEmpty() && "open".startsWith(words.get(0).chars());
  }

  /** Runs the rest of a line that starts with {@code !} in a local shell. */
  public static void runShellEscape(ToolCall call, PartialString line) {
    if (line.startsWith("!")) {
      call.shell(line.substring(1)).via("shell escape in " + InputFiles.place(line)).run();
    }
  }
}
