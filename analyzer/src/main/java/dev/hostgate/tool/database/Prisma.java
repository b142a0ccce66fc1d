package dev.hostgate.tool.database;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.DotenvFile;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prisma's command line: the database of the schema, and the download of its engines. */
public final class Prisma implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("database/prisma", "common");
  private static final Pattern SETTING =
      Pattern.compile(
          "(?m)^[^/\\n]*?\\b(url|directUrl|shadowDatabaseUrl)\\s*+[=:]\\s*+(?:[\"']([^\"'\\n]*+)[\"']\\s*+(?:[,}/]|$)"
              + "|(?:env(?:<\\w+>)?\\(\\s*+[\"']|process\\.env(?:\\.|\\[[\"']))(\\w++)[\"')\\]! ]*+(?:[,}/]|\\r?$)|\\S)");
  private static final int SQL_SERVER_PORT = 1433;

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString command = ArgumentLists.first(options.operands());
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
        SubcommandArguments.reportHiddenOptions(call);
        engines(call);
        databases(call, options);
      }
      default -> SubcommandArguments.reportUnknown(call, command);
    }
  }

  /** Generators, seeds and the configuration file are code. */
  private static void engines(ToolCall call) {
    call.opaque();
    FileRef installed = call.cwd().findUpward("node_modules/@prisma/engines");
    if (installed == null || installed.glob("schema-engine-*").isEmpty()) {
      PartialString mirror =
          SettingTexts.variable(call, "PRISMA_ENGINES_MIRROR", "PRISMA_BINARIES_MIRROR");
      ProxySelection.NODE.fetch(
          call, mirror == null ? PartialString.of("binaries.prisma.sh") : mirror, "its engines");
    }
  }

  private static void databases(ToolCall call, ParsedOptions options) {
    List<PartialString> urls = new ArrayList<>();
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
    for (PartialString url : urls) {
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

  private static List<FileRef> schemaFiles(ToolCall call, ParsedOptions options) {
    PartialString named =
        SettingTexts.first(
            options.value("--schema"),
            SettingTexts.value(
                call.file("package.json").readConfig(DocumentFormat.JSON).get("prisma", "schema"),
                "schema"));
    List<FileRef> files = new ArrayList<>();
    for (PartialString place :
        named == null
            ? PartialString.listOf("schema.prisma", "prisma", "prisma/schema")
            : List.of(named)) {
      FileRef file = call.file(place);
      files.addAll(place.isKnown() && file.isDirectory() ? file.glob("*.prisma") : List.of(file));
    }
    PartialString config = options.value("--config");
    files.addAll(config == null ? call.cwd().glob("prisma.config.*") : List.of(call.file(config)));
    return files;
  }

  private static List<PartialString> urlsIn(ToolCall call, FileRef file) {
    String text = Objects.requireNonNullElse(file.readConfig(), "");
    if (file.name().endsWith(".prisma")) {
      text =
          StringUtils.substringBefore(
              StringUtils.substringAfter("\n" + text, "\ndatasource "), '}');
    }
    List<PartialString> urls = new ArrayList<>();
    for (MatchResult setting : SETTING.matcher(text).results().toList()) {
      call.step();
      PartialString url =
          setting.group(2) != null
              ? PartialString.of(setting.group(2))
              : variable(call, file, setting.group(3));
      urls.add(url.from(setting.group(1) + " in " + file));
    }
    return urls;
  }

  private static PartialString variable(ToolCall call, FileRef schema, @Nullable String name) {
    if (name == null) {
      return PartialString.unknown("code in " + schema);
    }
    PartialString value = SettingTexts.variable(call, name);
    for (FileRef file :
        List.of(
            call.file(".env"),
            SettingTexts.folderOf(schema).resolve(".env"),
            call.file("prisma/.env"))) {
      String text = value == null ? file.readConfig() : null;
      if (text != null) {
        value = DotenvFile.assignments(call, file, PartialString.of(text)).get(name);
      }
    }
    return value == null ? PartialString.unknown("$" + name + ", which is not set") : value;
  }
}
