package dev.hostgate.tool.database;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.InteractiveCommands;
import dev.hostgate.tool.support.LenientOptions;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.QuotedWords;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** psql and the other libpq clients. */
public final class Postgres implements ToolModel {
  private static final OptionTable COMMON =
      OptionTable.of(
          """
          --host|-h= --port|-p= --username|-U= --dbname|-d= --maintenance-db= --no-password|-w
          --password|-W --version|-V --help|-? --role= --table= --schema= --file= --format= --jobs=
          --exclude-table= --exclude-table-data= --exclude-schema= --owner= --template= --encoding=
          --command= --list
          """,
          Style.ABBREVIATIONS);
  private static final String DUMP =
      "-a -b -B -c -C -g -O -r -s -v -x -e= -E= -f= -F= -j= -l= -n= -N= -S= -t= -T= -Z=";
  private static final String MAINTENANCE =
      "-a -e -f -F -q -s -v -z -Z -i= -j= -n= -N= -P= -S= -t=";
  private static final String STREAM =
      "-C -n -N -R -v -z -c= -D= -E= -f= -F= -i= -I= -l= -o= -r= -s= -S= -T= -X= -Z=";

  /** The short options, which differ from one program to the next. */
  private static final Map<String, String> OWN =
      Map.ofEntries(
          Map.entry(
              "psql",
              """
              --command|-c= --file|-f= --set|--variable|-v= --log-file|-L= --output|-o= --pset|-P=
              --field-separator|-F= --record-separator|-R= --table-attr|-T= -a -A -b -e -E -H -l -n
              -q -s -S -t -x -X -z -0 -1
              """),
          Map.entry("pgcli", "--username|--user|-U|-u= --dsn|-D= --version|-v -l"),
          Map.entry("pg_dump", DUMP),
          Map.entry("pg_dumpall", DUMP + " -t"),
          Map.entry("pg_restore", DUMP + " --list|-l -e -1 -I= -L= -P="),
          Map.entry("pg_isready", "-q -t="),
          Map.entry("createdb", "-e -D= -E= -l= -O= -S= -T="),
          Map.entry("dropdb", "-e -f -i"),
          Map.entry("createuser", "-d -D -e -E -i -I -l -L -P -r -R -s -S -a= -c= -g= -m= -v="),
          Map.entry("dropuser", "-e -i"),
          Map.entry("vacuumdb", MAINTENANCE),
          Map.entry("reindexdb", MAINTENANCE),
          Map.entry("clusterdb", MAINTENANCE),
          Map.entry("pg_basebackup", STREAM + " -P -t="),
          Map.entry("pg_receivewal", STREAM),
          Map.entry("pg_recvlogical", STREAM + " -P= -t"),
          Map.entry(
              "pgbench",
              "-C -d -i -l -n -N -q -r -S -v -b= -c= -D= -f= -F= -I= -j= -L= -M= -P= -R= -s= -t= -T="));

  /** Their operand is a plain name or a file, never a connection string. */
  private static final Set<String> PLAIN_OPERAND =
      Set.of("createdb", "dropdb", "createuser", "dropuser", "pg_restore");

  private static final Map<String, LenientOptions> TABLES =
      ImmutableMap.copyOf(Maps.transformValues(OWN, own -> new LenientOptions(COMMON.with(own))));

  @Override
  public void analyse(ToolCall call) {
    String program = call.program();
    ParsedOptions options = Objects.requireNonNull(TABLES.get(program)).parse(call);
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
        List<PartialString> words = QuotedWords.split(line);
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
