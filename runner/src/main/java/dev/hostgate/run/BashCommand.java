package dev.hostgate.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.hostgate.agent.AgentPrograms;
import dev.hostgate.protocol.ProcessCommand;
import dev.hostgate.redaction.CommandEnvironment;
import dev.hostgate.state.WrapRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the call of bash that runs a command's text. */
final class BashCommand {
  /** Linux's MAX_ARG_STRLEN, which counts the closing NUL. */
  private static final int ARGUMENT_LIMIT = 128 * 1024;

  /** follow-cd.sh sets this variable to have the command's final folder written to descriptor 9. */
  private static final String REPORT_FOLDER = "HOSTGATE_REPORT_FOLDER";

  /**
   * This code stays on the first line, and frees descriptor 9 again, since scripts open files on
   * it.
   */
  private static final String FOLDER_REPORT =
      "exec 97>&9 9>&-; trap '{ builtin pwd >&97; } 2>/dev/null' EXIT; ";

  /**
   * Reads a command that does not fit in an argument from the descriptor in $1, and closes that.
   */
  private static final String LONG_COMMAND =
      "LC_ALL=C IFS= read -r -d '' BASH_EXECUTION_STRING <&$1 || :; eval \"exec $1<&-\"; shift;"
          + " eval -- \"$BASH_EXECUTION_STRING\"";

  private BashCommand() {}

  /**
   * Returns the call.
   *
   * @param folder where the command is to run
   * @param more variables to set, besides those that analysis knew of
   */
  static ProcessCommand of(
      String bash,
      CommandRunner.Request request,
      Path folder,
      CommandEnvironment changes,
      Map<String, String> more) {
    Map<String, String> added = new LinkedHashMap<>(changes.added());
    added.putAll(more);
    boolean moves = !folder.equals(request.caller());
    if (moves) {
      added.put("PWD", folder.toString());
    }
    List<byte[]> environment = new ArrayList<>();
    for (byte[] entry : request.environment()) {
      String name = new String(entry, 0, Math.max(0, Bytes.indexOf(entry, (byte) '=')), UTF_8);
      if (!changes.removed().contains(name)
          && !added.containsKey(name)
          && !name.equals(REPORT_FOLDER)
          && !name.equals(WrapRecord.VARIABLE)) {
        environment.add(entry);
      }
    }
    added.forEach((name, value) -> environment.add((name + "=" + value).getBytes(UTF_8)));
    boolean reports = !changes.variables().getOrDefault(REPORT_FOLDER, "").isEmpty();
    String text =
        (reports ? FOLDER_REPORT : "")
            + AgentPrograms.definitions(request.command(), changes.variables())
            + request.command();
    boolean fits = com.google.common.base.Utf8.encodedLength(text) < ARGUMENT_LIMIT;
    return new ProcessCommand(
        moves ? folder.toString() : "",
        bash,
        List.of("bash", "-c", "--", fits ? text : LONG_COMMAND, "bash"),
        environment,
        fits ? "" : text);
  }
}
