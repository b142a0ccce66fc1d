package dev.hostgate.tool.database;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.InteractiveCommands;
import dev.hostgate.tool.support.LenientOptions;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** psql and the other libpq clients. */
public final class Postgres implements ToolModel {

  private static final Set<String> PLAIN_OPERAND =
      ToolTables.names("database/postgres", "plainOperand");

  @Override
  public void analyse(ToolCall call) {
    String program = call.program();
    ParsedOptions options =
        new LenientOptions(ToolTables.optionsFor("database/postgres", List.of(program)))
            .parse(call);
    PartialString database =
        options.value(options.has("--dbname") ? "--dbname" : "--maintenance-db");
    if (options.has("--help", "--version")
        || (program.equals("pg_restore") && (database == null || options.has("--list")))) {
      return;
    }
    if (program.equals("pgcli") && options.has("--dsn")) {
      call.unresolved("--dsn names a connection in pgcli's configuration, which is not read");
    }
    if (database == null && !PLAIN_OPERAND.contains(program)) {
      // An operand may also be the value of a long option that the table lacks.
      database =
          Iterables.find(options.operands(), PostgresConnection::mayBeConnectionString, null);
    }
    PostgresConnection connection = new PostgresConnection(call);
    options.values("--host").forEach(host -> connection.set("host", host.from("--host")));
    options.values("--port").forEach(port -> connection.set("port", port));
    connection.setDatabase(database);
    connection.report();
    if (program.equals("psql")) {
      metaCommands(call, options, connection);
    }
  }

  /** Follows {@code \connect}, and the meta-commands that start a local program. */
  private static void metaCommands(
      ToolCall call, ParsedOptions options, PostgresConnection connection) {
    Predicate<String> isMeta = line -> line.stripLeading().startsWith("\\");
    List<PartialString> lines = new ArrayList<>(options.values("--command"));
    for (PartialString script : options.values("--file")) {
      lines.addAll(InteractiveCommands.commands(call, InputFiles.named(call, script), isMeta));
    }
    if (!options.has("--command", "--file")) {
      lines.addAll(InteractiveCommands.commands(call, call.stdin(), isMeta));
    }
    for (PartialString line : lines) {
      if (line.startsWith("\\!")) {
        InteractiveCommands.runShellEscape(call, line.substring(1));
      } else if (line.startsWith("\\c ") || line.startsWith("\\connect ")) {
        List<PartialString> words = WordSplitter.SIMPLE.split(line);
        words.removeIf(word -> word.startsWith("-reuse"));
        for (int i = 3; i < Math.min(words.size(), 5); i++) {
          if (!words.get(i).is("-")) {
            connection.set(i == 3 ? "host" : "port", words.get(i).from("\\connect"));
          }
        }
        connection.setDatabase(words.size() > 1 ? words.get(1) : null);
        connection.report();
      } else if (line.startsWith("\\")
          && (line.contains("|")
              || line.contains("`")
              || Ascii.toLowerCase(line.chars()).contains(" program "))) {
        call.opaque();
      }
    }
  }
}
