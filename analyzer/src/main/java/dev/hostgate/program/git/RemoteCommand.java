package dev.hostgate.program.git;

import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.text.Text;
import java.util.List;

/** {@code git remote}. */
final class RemoteCommand {
  private static final OptionTable OPTIONS =
      Transfers.COMMON.with(
          """
          -f|--fetch --tags -t|--track= -m|--master= --mirror=? -a|--auto -d|--delete -n --dry-run
          -p|--prune --push --all --add
          """);

  /** Apart from {@link #OPTIONS}, so that the abbreviation {@code --a} means what it does here. */
  private static final OptionTable SET_HEAD = Transfers.COMMON.with("-a|--auto -d|--delete");

  private RemoteCommand() {}

  static void run(Invocation git, List<Text> args) {
    Options options = OPTIONS.parse(args);
    Text action = Words.at(0, options.operands());
    List<Text> names = Words.after(1, options.operands());
    if (options.has("--help")) {
      return;
    }
    if (action == null) {
      if (args.isEmpty()) {
        Queries.printRemotes(git);
      }
      return;
    }
    // A pattern for the URL to replace is matched only roughly.
    if (names.size() <= 2 && !options.has("--delete") && args.stream().allMatch(Text::isKnown)) {
      git.call().successConfirmsWrites();
    }
    switch (action.chars()) {
      case "add" -> add(git, names, options);
      case "set-url" -> setUrl(git, names, options);
      case "rename" -> rename(git, names);
      case "remove", "rm" -> names.forEach(name -> remove(git, name));
      case "get-url" ->
          Queries.printRemoteUrl(git, names, options.has("--push"), options.has("--all"));
      case "update" -> update(git, names, options);
      case "prune" -> query(git, names, options);
      case "show" -> query(git, options.has("-n") ? List.of() : names, options);
      case "set-head" ->
          query(git, SET_HEAD.parse(args).has("--auto") ? names : List.of(), options);
      default -> {
        if (!action.isKnown()) {
          git.call().unresolved(action.explain("the subcommand of git remote"));
        }
      }
    }
  }

  private static void query(Invocation git, List<Text> names, Options options) {
    for (Text name : names) {
      options.reportDoubts(git.call());
      git.needRepository();
      new Transport(git).fetch(Address.given(name));
    }
  }

  private static void update(Invocation git, List<Text> groups, Options options) {
    options.reportDoubts(git.call());
    git.needRepository();
    Transport transport = new Transport(git);
    for (Text group : groups.isEmpty() ? Text.listOf("default") : groups) {
      boolean all = group.is("default") && git.config().last("remotes", "default") == null;
      (all ? transport.remotes().all() : transport.remotes().group(group))
          .forEach(transport::fetch);
    }
    Submodules.afterFetch(git, null, false);
  }

  private static void add(Invocation git, List<Text> operands, Options options) {
    if (operands.size() < 2) {
      ConfigCommand.forgetIfSplit(git, operands);
      return;
    }
    Text name = operands.get(0);
    Setting url = Setting.of("remote", name, "url", operands.get(1));
    if (options.has("--fetch")) {
      options.reportDoubts(git.call());
      new Transport(git).fetch(new Address(url.value(), name.chars(), List.of("remote add -f")));
    }
    git.editConfig(
        settings -> {
          if (settings.stream().noneMatch(url::hasKeyOf)) {
            settings.add(url);
          }
        });
  }

  private static void setUrl(Invocation git, List<Text> operands, Options options) {
    if (operands.size() < 2) {
      ConfigCommand.forgetIfSplit(git, operands);
      return;
    }
    Text name = operands.get(0);
    if (!name.isKnown()) {
      ConfigCommand.forgetIfSplit(git, List.of(name.asWords()));
      return;
    }
    Setting url =
        Setting.of("remote", name, options.has("--push") ? "pushurl" : "url", operands.get(1));
    Text old = options.has("--delete") ? url.value() : Words.at(2, operands);
    git.editConfig(
        settings -> {
          if (!options.has("--add")) {
            settings.removeIf(each -> each.hasKeyOf(url) && ConfigCommand.mayMatch(old, each));
          }
          if (!options.has("--delete")) {
            // The new URL takes the place of the old, so those that stay must follow it.
            List<Setting> rest = settings.stream().filter(url::hasKeyOf).toList();
            settings.add(url);
            if (!options.has("--add")) {
              settings.removeAll(rest);
              rest.forEach(
                  each -> settings.add(Setting.of("remote", name, url.name(), each.value())));
            }
          }
        });
  }

  private static void rename(Invocation git, List<Text> names) {
    if (names.size() != 2) {
      return;
    }
    git.editConfig(
        settings -> {
          ConfigFile.renameSection(settings, "remote", names.get(0), names.get(1));
          settings.replaceAll(
              each ->
                  refersTo(each, names.get(0))
                      ? Setting.of(each.section(), each.subsection(), each.name(), names.get(1))
                      : each);
        });
  }

  private static void remove(Invocation git, Text name) {
    git.editConfig(
        all -> all.removeIf(each -> each.isIn("remote", name.chars()) || refersTo(each, name)));
  }

  private static boolean refersTo(Setting setting, Text remote) {
    return setting.value().equals(remote)
        && (setting.is("branch", "remote")
            || setting.is("branch", "pushRemote")
            || setting.is("remote", "pushDefault"));
  }
}
