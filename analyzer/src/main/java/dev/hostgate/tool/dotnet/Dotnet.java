package dev.hostgate.tool.dotnet;

import com.google.common.base.Ascii;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code dotnet} command, and NuGet's own. */
public final class Dotnet implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("dotnet/dotnet", "common");
  private static final Set<String> OFFLINE = ToolTables.names("dotnet/dotnet", "offline");
  private static final Set<String> BUILDING = ToolTables.names("dotnet/dotnet", "building");
  private static final Pattern SOURCE_PROPERTY =
      Pattern.compile("(?i)(?:^|[:;])Restore(AdditionalProject)?Sources=(.*)");
  private static final Set<String> NEW_WITHOUT_RESTORE =
      ToolTables.names("dotnet/dotnet", "newWithoutRestore");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> words = options.operands();
    if (words.isEmpty() || options.has("--help")) {
      return;
    }
    String first = words.get(0).chars();
    if (call.program().equals("nuget") || first.equals("nuget")) {
      nuget(call, options, first.equals("nuget") ? ArgumentLists.rest(words) : words);
      return;
    }
    String second = ArgumentLists.first(ArgumentLists.rest(words)).chars();
    boolean packages = words.contains(PartialString.of("package"));
    if (OFFLINE.contains(first)) {
      return;
    }
    if (BUILDING.contains(first)) {
      call.opaque();
      if (!options.has("--no-restore", "--no-build")) {
        restore(call, options);
      }
      return;
    }
    switch (first) {
      case "add", "list", "package" -> {
        boolean queries =
            Set.of("add", "search", "update").contains(first.equals("package") ? second : first);
        if (packages && (queries || options.has("--outdated", "--vulnerable", "--deprecated"))) {
          restore(call, options);
        }
      }
      case "new" -> {
        // A template's project is restored, but -n is its name here.
        if (!NEW_WITHOUT_RESTORE.contains(second)
            && !call.args().contains(PartialString.of("--no-restore"))) {
          restore(call, options);
        }
      }
      case "tool", "workload" -> {
        if (second.equals("run")) {
          call.opaque();
        } else if (second.equals("search")) {
          call.unresolved("dotnet asks its source for the server to search");
        } else if (!second.equals("list") && !second.equals("uninstall")) {
          restore(call, options);
        }
      }
      default -> {
        call.opaque();
        UnknownProgram.reportArguments(call, call.args());
        if (!first.endsWith(".dll") && !first.equals("clean") && !first.equals("exec")) {
          SubcommandArguments.reportUnknown(call, words.get(0));
        }
      }
    }
  }

  private static void nuget(ToolCall call, ParsedOptions options, List<PartialString> words) {
    PartialString command = ArgumentLists.first(words);
    switch (Ascii.toLowerCase(command.chars())) {
      case "", "help", "locals", "spec", "why", "pack" -> {}
      case "list", "sources", "config", "add", "remove", "update", "enable", "disable" -> {
        PartialString second = ArgumentLists.first(ArgumentLists.rest(words));
        if (call.program().equals("nuget") && (command.is("list") || command.is("update"))) {
          restore(call, options);
        } else if (!command.is("list")
            && !Set.of("", "list", "get", "paths").contains(second.chars())) {
          PartialString named = options.value("--configfile");
          FileRef file =
              named == null ? NugetSources.files(call, call.cwd()).get(0) : call.file(named);
          file.write(PartialString.unknown("what NuGet writes to its configuration"));
        }
      }
      case "push", "delete" -> {
        SubcommandArguments.reportHiddenOptions(call);
        NugetSources sources = sources(call, options, call.cwd());
        PartialString source =
            SettingTexts.first(options.value("--source"), sources.defaultPushSource());
        sources.push(
            source == null ? PartialString.unknown("the source, which is not named") : source);
        options.values("--symbol-source").forEach(sources::push);
      }
      case "restore", "install", "search" -> restore(call, options);
      default -> SubcommandArguments.reportUnknown(call, command);
    }
  }

  private static NugetSources sources(ToolCall call, ParsedOptions options, FileRef folder) {
    PartialString only = options.value("--configfile");
    return new NugetSources(call, folder, only == null ? null : call.file(only));
  }

  private static void restore(ToolCall call, ParsedOptions options) {
    SubcommandArguments.reportHiddenOptions(call);
    FileRef folder = projectFolder(call, options);
    NugetSources sources = sources(call, options, folder);
    List<PartialString> given = new ArrayList<>(options.values("--source"));
    boolean replaced = !given.isEmpty();
    for (PartialString arg : call.args()) {
      Matcher property = SOURCE_PROPERTY.matcher(arg.chars());
      if (property.find()) {
        replaced |= property.group(1) == null;
        given.addAll(
            arg.derive(property.group(2).replace("\"", "").replace("%3B", ";")).split(';'));
      }
    }
    if (!replaced) {
      sources.fetchAll();
    }
    given.addAll(options.values("--add-source"));
    given.addAll(MsbuildFiles.sources(call, folder));
    given.forEach(sources::fetch);
  }

  private static FileRef projectFolder(ToolCall call, ParsedOptions options) {
    for (PartialString word :
        ArgumentLists.concat(options.values("--project"), ArgumentLists.rest(options.operands()))) {
      if (word.chars().matches("(?s).*\\.(\\w+proj|sln[xf]?)")) {
        return SettingTexts.folderOf(call.file(word));
      } else if (word.isKnown() && !call.file(word).glob("*.*proj").isEmpty()) {
        return call.file(word);
      }
    }
    return call.cwd();
  }
}
