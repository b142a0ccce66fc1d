package dev.hostgate.tool.ruby;

import com.google.common.collect.ImmutableSet;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The gem command. */
public final class Gem implements ToolModel {
  private static final Set<String> OFFLINE =
      SubcommandArguments.names(
          """
          cert check cleanup contents environment generate_index help lock open rdoc server signout
          stale uninstall which
          """);
  private static final Set<String> ALL =
      ImmutableSet.<String>builder()
          .addAll(OFFLINE)
          .addAll(
              SubcommandArguments.names(
                  """
                  build dependency exec fetch info install list mirror outdated owner pristine push
                  query rebuild search signin sources specification unpack update yank
                  """))
          .build();
  private static final Map<String, String> ALIASES =
      Map.of("i", "install", "login", "signin", "logout", "signout");

  private static final OptionTable COMMON =
      OptionTable.of(
          """
          -h|--help -V|--verbose -q|--quiet --silent --config-file= --backtrace|--traceback --debug
          --norc -l|--local -r|--remote -b|--both -B|--bulk-threshold= --clear-sources -s|--source=
          -p|--http-proxy=? -u|--update-sources -v|--version= --platform= --prerelease --suggestions
          --host= -k|--key= --otp= --attestation= -a|--all
          """,
          Style.ABBREVIATIONS,
          Style.NEGATION);
  private static final OptionTable INSTALL =
      COMMON.with(
          """
          -i|--install-dir= -n|--bindir= --document=? -N --rdoc --ri --build-root= --vendor
          -E|--env-shebang -f|--force -w|--wrappers -P|--trust-policy= --ignore-dependencies
          --format-executable --user-install --development --development-all --conservative
          --minimal-deps --post-install-message -g|--file=? --without= --default --explain --lock
          --system=? --target-rbconfig= -j|--build-jobs= --extensions --only-executables
          --only-plugins --only-missing-extensions --skip= --target= --spec -y|--include-dependencies
          """);
  private static final OptionTable QUERY =
      COMMON.with(
          """
          -i|--installed -I -d|--details --versions -e|--exact -n|--name-matches= --pipe
          -R|--reverse-dependencies --ruby --yaml --marshal
          """);
  private static final OptionTable EXEC = INSTALL.with("-g|--gem=", Style.STOP_AT_OPERAND);
  private static final OptionTable OWNER = COMMON.with("-a|--add= -r|--remove=");
  private static final OptionTable SOURCES =
      OWNER.with("--append= --prepend= -l|--list -c|--clear-all -u|--update -f|--force");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    while (SubcommandArguments.first(args).is("--backtrace")
        || SubcommandArguments.first(args).is("--debug")) {
      args = SubcommandArguments.rest(args);
    }
    PartialString word = SubcommandArguments.first(args);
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
      subcommand(call, name, attachOptionalValues(SubcommandArguments.rest(args)));
    }
  }

  private static void subcommand(ToolCall call, String name, List<PartialString> args) {
    OptionTable table =
        switch (name) {
          case "install", "update", "pristine", "unpack", "rebuild" -> INSTALL;
          case "exec" -> EXEC;
          case "owner" -> OWNER;
          case "sources" -> SOURCES;
          default -> QUERY;
        };
    ParsedOptions typed = table.parse(args);
    if (typed.has("--help")) {
      return;
    }
    Gemrc gemrc = new Gemrc(call, typed.value("--config-file"), !typed.has("--norc"));

    ParsedOptions options =
        table.parse(SubcommandArguments.concat(attachOptionalValues(gemrc.arguments(name)), args));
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

  /** OptionParser gives an optional value the next word, unless that looks like an option. */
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
