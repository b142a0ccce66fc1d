package dev.hostgate.tool.database;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.hostgate.document.IniReader;
import dev.hostgate.net.HostPort;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.IncludeStack;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.LenientOptions;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The MySQL and MariaDB clients. To them {@code localhost} means the Unix socket. */
public final class Mysql implements ToolModel {
  private static final int DEFAULT_PORT = 3306;

  private static final LenientOptions SHELL =
      new LenientOptions(ToolTables.options("database/mysql", "shell"));
  private static final LenientOptions DUMP =
      new LenientOptions(ToolTables.options("database/mysql", "dump"));
  private static final LenientOptions OTHER =
      new LenientOptions(ToolTables.options("database/mysql", "other"));

  @Override
  public void analyse(ToolCall call) {
    // mariadb-dump and mysqldump are one program, and read each other's groups.
    String tool = call.program().replaceFirst("^(mysql|mariadb-?)", "");
    ParsedOptions options =
        (tool.isEmpty() ? SHELL : tool.equals("dump") ? DUMP : OTHER).parse(call);
    if (options.has("--help", "--version", "--print-defaults")) {
      return;
    }
    Map<String, PartialString> settings = new HashMap<>();
    putIfPresent(settings, "host", call.firstEnv("MYSQL_HOST"));
    putIfPresent(settings, "port", call.firstEnv("MYSQL_TCP_PORT"));
    Set<String> groups = groups(call, options, tool);
    IncludeStack includes = new IncludeStack(call);
    for (FileRef file : optionFiles(call, options)) {
      includes.enter(file, () -> read(call, file, groups, settings, includes));
    }
    for (String name : List.of("host", "port", "protocol", "dns-srv-name")) {
      options.values("--" + name).forEach(value -> settings.put(name, value.from("--" + name)));
    }
    if (!options.has("--host")
        && call.fileFromEnv("MYSQL_TEST_LOGIN_FILE", call.home().resolve(".mylogin.cnf"))
            .exists()) {
      call.unresolved("the host may be in .mylogin.cnf, which is encrypted");
    }
    if (settings.containsKey("dns-srv-name")) {
      call.unresolved("with --dns-srv-name, DNS names the servers");
    }
    PartialString host = settings.getOrDefault("host", PartialString.EMPTY);
    PartialString protocol = settings.getOrDefault("protocol", PartialString.EMPTY);
    // MariaDB takes a port on the command line to mean TCP.
    boolean tcp =
        protocol.isEmpty()
            ? options.has("--port") && !options.has("--socket")
            : !Ascii.equalsIgnoreCase(protocol.chars(), "socket");
    if (tcp || !(host.isEmpty() || host.is("localhost"))) {
      call.contact(
          host.isEmpty() ? PartialString.of("localhost") : host,
          HostPort.portOr(settings.get("port"), DEFAULT_PORT));
    }
    for (PartialString statement : options.values("--execute")) {
      if (statement.contains("\\!") || statement.startsWith("system ")) {
        int escape = statement.chars().indexOf("\\!");
        call.shell(statement.substring(escape < 0 ? "system ".length() : escape + 2))
            .via("--execute")
            .run();
      }
    }
  }

  private static void putIfPresent(
      Map<String, PartialString> settings, String name, @Nullable PartialString value) {
    if (value != null) {
      settings.put(name, value);
    }
  }

  private static Set<String> groups(ToolCall call, ParsedOptions options, String tool) {
    PartialString suffix =
        options.has("--defaults-group-suffix")
            ? options.value("--defaults-group-suffix")
            : call.firstEnv("MYSQL_GROUP_SUFFIX");
    if (suffix != null && !suffix.isKnown()) {
      call.unresolved(suffix.explain("the suffix of the option groups"));
    }
    Set<String> groups = new HashSet<>();
    for (String group :
        List.of(
            "client",
            "client-server",
            "client-mariadb",
            "mysql" + tool,
            "mariadb-" + (tool.isEmpty() ? "client" : tool))) {
      groups.add(group);
      groups.add(suffix == null ? group : group + Ascii.toLowerCase(suffix.chars()));
    }
    options.values("--login-path").forEach(path -> groups.add(path.chars()));
    return groups;
  }

  private static List<FileRef> optionFiles(ToolCall call, ParsedOptions options) {
    PartialString only = options.value("--defaults-file");
    if (only != null || options.has("--no-defaults")) {
      return only == null ? List.of() : List.of(call.fileWithTilde(only));
    }
    List<FileRef> files =
        Lists.newArrayList(call.file("/etc/my.cnf"), call.file("/etc/mysql/my.cnf"));
    PartialString serverHome = call.firstEnv("MARIADB_HOME", "MYSQL_HOME");
    if (serverHome != null) {
      files.add(call.file(serverHome).resolve("my.cnf"));
    }
    options.values("--defaults-extra-file").forEach(path -> files.add(call.fileWithTilde(path)));
    files.add(call.home().resolve(".my.cnf"));
    return files;
  }

  private static void read(
      ToolCall call,
      FileRef file,
      Set<String> groups,
      Map<String, PartialString> settings,
      IncludeStack includes) {
    for (IniReader.Line entry : InputFiles.ini(call, file, IniReader.PLAIN)) {
      PartialString line = InputFiles.located(file, entry);
      if (line.startsWith("!include")) {
        FileRef path = call.file(line.substring((line.chars() + " ").indexOf(' ')).strip());
        for (FileRef each : line.startsWith("!includedir") ? path.glob("*.cnf") : List.of(path)) {
          includes.enter(each, () -> read(call, each, groups, settings, includes));
        }
      } else if (entry.kind() == IniReader.Kind.ENTRY
          && entry.delimiter() > 0
          && entry.section() != null
          && groups.contains(Ascii.toLowerCase(entry.section().strip()))) {
        String name = entry.key().strip().replace('_', '-').replace("loose-", "");
        settings.put(
            name,
            PartialString.join(
                " ", WordSplitter.SIMPLE.split(line.derive(entry.value()).split('#').get(0))));
      }
    }
  }
}
