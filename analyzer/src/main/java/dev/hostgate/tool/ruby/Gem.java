package dev.hostgate.tool.ruby;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The gem command. */
public final class Gem implements ToolModel {
  private static final Set<String> OFFLINE = ToolTables.names("ruby/gem", "offline");
  private static final Set<String> ALL = ToolTables.names("ruby/gem", "all");
  private static final Map<String, String> ALIASES = ToolTables.map("ruby/gem", "aliases");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    while (ArgumentLists.first(args).is("--backtrace") || ArgumentLists.first(args).is("--debug")) {
      args = ArgumentLists.rest(args);
    }
    PartialString word = ArgumentLists.first(args);
    if (word.is("-C") || word.startsWith("--config-file")) {
      call.unresolved("an option before gem's subcommand is not followed");
    }
    if (word.isEmpty() || (word.startsWith("-") && word.isKnown())) {
      return;
    }
    String name =
        SubcommandArguments.complete(ALIASES.getOrDefault(word.chars(), word.chars()), ALL);
    if (!ALL.contains(name) || name.equals("mirror")) {
      SubcommandArguments.reportUnknown(call, word);
    } else if (name.equals("build")) {
      call.opaque(); // A gemspec is Ruby.
    } else if (!OFFLINE.contains(name)) {
      subcommand(call, name, attachOptionalValues(ArgumentLists.rest(args)));
    }
  }

  private static void subcommand(ToolCall call, String name, List<PartialString> args) {
    OptionTable table = ToolTables.optionsFor("ruby/gem", List.of(name));
    ParsedOptions typed = table.parse(args);
    if (typed.has("--help")) {
      return;
    }
    Gemrc gemrc = new Gemrc(call, typed.value("--config-file"), !typed.has("--norc"));

    ParsedOptions options =
        table.parse(ArgumentLists.concat(attachOptionalValues(gemrc.arguments(name)), args));
    GemCommand command = new GemCommand(call, gemrc, options);
    switch (name) {
      case "push", "yank", "owner" -> command.askHost(name.equals("push"));
      case "signin" -> command.signIn();
      case "sources" -> command.editSources();
      case "install", "update", "exec" -> command.install(name.equals("install"));
      case "list", "info", "query", "dependency", "specification" -> command.query(false);
      default -> command.query(true);
    }
  }

  /**
   * Ruby's option parser gives an optional value the next word, unless that looks like an option.
   */
  private static List<PartialString> attachOptionalValues(List<PartialString> args) {
    List<PartialString> attached = new ArrayList<>();
    for (PartialString arg : args) {
      int last = attached.size() - 1;
      String before = last < 0 || arg.startsWith("-") ? "" : attached.get(last).chars();
      switch (before) {
        case "-p", "-g" -> attached.set(last, PartialString.of(before).plus(arg));
        case "--http-proxy", "--file" ->
            attached.set(last, PartialString.of(before + "=").plus(arg));
        default -> attached.add(arg);
      }
    }
    return attached;
  }
}
