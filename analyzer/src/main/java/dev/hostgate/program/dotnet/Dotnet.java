package dev.hostgate.program.dotnet;

import com.google.common.base.Ascii;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.UnknownProgram;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code dotnet} command, and NuGet's own. */
public final class Dotnet implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -s|--source|-Source= --add-source|--nuget-source= --configfile|-ConfigFile= --project= -h|--help|-?
          -n|--no-restore --no-build --outdated --vulnerable --deprecated --symbol-source|-ss= --name=
          -c|--configuration= -o|--output= -f|--framework= -r|--runtime= -v|--verbosity= -k|--api-key=
          --filter= --version=? -u|--username= --password=
          """,
          Style.WHOLE_NAMES);
  private static final Pattern SOURCE_PROPERTY =
      Pattern.compile("(?i)(?:^|[:;])Restore(AdditionalProject)?Sources=(.*)");

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    List<Text> words = options.operands();
    if (words.isEmpty() || options.has("--help")) {
      return;
    }
    String first = words.get(0).chars();
    if (call.program().equals("nuget") || first.equals("nuget")) {
      nuget(call, options, first.equals("nuget") ? Arguments.rest(words) : words);
      return;
    }
    String second = Arguments.first(Arguments.rest(words)).chars();
    boolean packages = words.contains(Text.of("package"));
    switch (first) {
      case "help",
          "sln",
          "solution",
          "remove",
          "reference",
          "dev-certs",
          "user-secrets",
          "build-server" -> {}
      case "restore",
          "build",
          "test",
          "run",
          "publish",
          "pack",
          "watch",
          "format",
          "msbuild",
          "ef" -> {
        call.opaque();
        if (!options.has("--no-restore", "--no-build")) {
          restore(call, options);
        }
      }
      case "add", "list", "package" -> {
        boolean queries =
            Set.of("add", "search", "update").contains(first.equals("package") ? second : first);
        if (packages && (queries || options.has("--outdated", "--vulnerable", "--deprecated"))) {
          restore(call, options);
        }
      }
      case "new" -> {
        // A template's project is restored, but -n is its name here.
        if (!Set.of(
                    "",
                    "list",
                    "uninstall",
                    "sln",
                    "gitignore",
                    "editorconfig",
                    "globaljson",
                    "nugetconfig",
                    "tool-manifest")
                .contains(second)
            && !call.args().contains(Text.of("--no-restore"))) {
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
          Arguments.reportUnknown(call, words.get(0));
        }
      }
    }
  }

  private static void nuget(Call call, Options options, List<Text> words) {
    Text command = Arguments.first(words);
    switch (Ascii.toLowerCase(command.chars())) {
      case "", "help", "locals", "spec", "why", "pack" -> {}
      case "list", "sources", "config", "add", "remove", "update", "enable", "disable" -> {
        Text second = Arguments.first(Arguments.rest(words));
        if (call.program().equals("nuget") && (command.is("list") || command.is("update"))) {
          restore(call, options);
        } else if (!command.is("list")
            && !Set.of("", "list", "get", "paths").contains(second.chars())) {
          Text named = options.value("--configfile");
          FileRef file =
              named == null ? NugetSources.files(call, call.cwd()).get(0) : call.file(named);
          file.write(Text.unknown("what NuGet writes to its configuration"));
        }
      }
      case "push", "delete" -> {
        Arguments.reportHiddenOptions(call);
        NugetSources sources = sources(call, options, call.cwd());
        Text source = Settings.first(options.value("--source"), sources.defaultPushSource());
        sources.push(source == null ? Text.unknown("the source, which is not named") : source);
        options.values("--symbol-source").forEach(sources::push);
      }
      case "restore", "install", "search" -> restore(call, options);
      default -> Arguments.reportUnknown(call, command);
    }
  }

  private static NugetSources sources(Call call, Options options, FileRef folder) {
    Text only = options.value("--configfile");
    return new NugetSources(call, folder, only == null ? null : call.file(only));
  }

  private static void restore(Call call, Options options) {
    Arguments.reportHiddenOptions(call);
    FileRef folder = projectFolder(call, options);
    NugetSources sources = sources(call, options, folder);
    List<Text> given = new ArrayList<>(options.values("--source"));
    boolean replaced = !given.isEmpty();
    for (Text arg : call.args()) {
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

  private static FileRef projectFolder(Call call, Options options) {
    for (Text word :
        Arguments.concat(options.values("--project"), Arguments.rest(options.operands()))) {
      if (word.chars().matches("(?s).*\\.(\\w+proj|sln[xf]?)")) {
        return Settings.folderOf(call.file(word));
      } else if (word.isKnown() && !call.file(word).glob("*.*proj").isEmpty()) {
        return call.file(word);
      }
    }
    return call.cwd();
  }
}
