package dev.hostgate.program.database;

import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.program.wrappers.Dotenv;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prisma's command line: the database of the schema, and the download of its engines. */
public final class Prisma implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          --schema= --config= --url= --from-url= --to-url= --shadow-database-url= -n|--name=
          --file= -h|--help -v|--version --db
          """);
  private static final Pattern SETTING =
      Pattern.compile(
          "(?m)^[^/\\n]*?\\b(url|directUrl|shadowDatabaseUrl)\\s*+[=:]\\s*+(?:[\"']([^\"'\\n]*+)[\"']\\s*+(?:[,}/]|$)"
              + "|(?:env(?:<\\w+>)?\\(\\s*+[\"']|process\\.env(?:\\.|\\[[\"']))(\\w++)[\"')\\]! ]*+(?:[,}/]|\\r?$)|\\S)");
  private static final int SQL_SERVER_PORT = 1433;

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    Text command = Arguments.first(options.operands());
    if (command.isEmpty() || options.has("--help", "--version")) {
      return;
    }
    switch (command.chars()) {
      case "format", "validate", "version", "debug" -> {}
      case "init" -> {
        if (options.has("--db")) {
          call.unresolved("prisma init --db signs in to Prisma's platform");
        }
      }
      case "generate" -> engines(call);
      case "migrate", "db", "studio", "introspect" -> {
        Arguments.reportHiddenOptions(call);
        engines(call);
        databases(call, options);
      }
      default -> Arguments.reportUnknown(call, command);
    }
  }

  /** Generators, seeds and the configuration file are code. */
  private static void engines(Call call) {
    call.opaque();
    FileRef installed = call.cwd().findUpward("node_modules/@prisma/engines");
    if (installed == null || installed.glob("schema-engine-*").isEmpty()) {
      Text mirror = Settings.variable(call, "PRISMA_ENGINES_MIRROR", "PRISMA_BINARIES_MIRROR");
      Proxies.NODE.fetch(
          call, mirror == null ? Text.of("binaries.prisma.sh") : mirror, "its engines");
    }
  }

  private static void databases(Call call, Options options) {
    List<Text> urls = new ArrayList<>();
    Stream.of("--url", "--from-url", "--to-url", "--shadow-database-url")
        .forEach(name -> urls.addAll(options.values(name)));
    if (!options.has("--url")) {
      for (FileRef file : schemaFiles(call, options)) {
        urls.addAll(urlsIn(call, file));
      }
    }
    if (urls.isEmpty()) {
      call.unresolved("hostgate found no data source of prisma");
    }
    for (Text url : urls) {
      if (url.startsWith("sqlserver://")) {
        call.contact(Url.parse(url.split(';').get(0), "").withDefaultPort(SQL_SERVER_PORT));
      } else if (url.startsWith("prisma")) {
        call.contact(Url.parse(url, "").withScheme("https"));
      } else if (!url.startsWith("file:")) {
        call.contact(Url.parse(url, "postgresql"));
        if (url.contains("host=") || url.startsWith("mongodb+srv")) {
          call.unresolved("the URL of the database leads to another host");
        }
      }
    }
  }

  private static List<FileRef> schemaFiles(Call call, Options options) {
    Text named =
        Settings.first(
            options.value("--schema"),
            Settings.value(
                call.file("package.json").readConfig(Format.JSON).get("prisma", "schema"),
                "schema"));
    List<FileRef> files = new ArrayList<>();
    for (Text place :
        named == null ? Text.listOf("schema.prisma", "prisma", "prisma/schema") : List.of(named)) {
      FileRef file = call.file(place);
      files.addAll(place.isKnown() && file.isDirectory() ? file.glob("*.prisma") : List.of(file));
    }
    Text config = options.value("--config");
    files.addAll(config == null ? call.cwd().glob("prisma.config.*") : List.of(call.file(config)));
    return files;
  }

  private static List<Text> urlsIn(Call call, FileRef file) {
    String text = Objects.requireNonNullElse(file.readConfig(), "");
    if (file.name().endsWith(".prisma")) {
      text =
          StringUtils.substringBefore(
              StringUtils.substringAfter("\n" + text, "\ndatasource "), '}');
    }
    List<Text> urls = new ArrayList<>();
    for (MatchResult setting : SETTING.matcher(text).results().toList()) {
      call.step();
      Text url =
          setting.group(2) != null
              ? Text.of(setting.group(2))
              : variable(call, file, setting.group(3));
      urls.add(url.from(setting.group(1) + " in " + file));
    }
    return urls;
  }

  private static Text variable(Call call, FileRef schema, @Nullable String name) {
    if (name == null) {
      return Text.unknown("code in " + schema);
    }
    Text value = Settings.variable(call, name);
    for (FileRef file :
        List.of(
            call.file(".env"),
            Settings.folderOf(schema).resolve(".env"),
            call.file("prisma/.env"))) {
      String text = value == null ? file.readConfig() : null;
      if (text != null) {
        value = Dotenv.assignments(call, file, Text.of(text)).get(name);
      }
    }
    return value == null ? Text.unknown("$" + name + ", which is not set") : value;
  }
}
