package dev.hostgate.program.git;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.text.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code git config}: a change becomes a write to the file, and a query prints the value. */
final class ConfigCommand {
  private static final OptionTable OPTIONS =
      Transfers.COMMON.with(
          """
          --global --system --local --worktree -f|--file= --blob= --get --get-all --replace-all
          --get-regexp|--get-urlmatch|--get-color|--get-colorbool|-l|--list --add|--append
          --unset|--unset-all --rename-section --remove-section -e|--edit --fixed-value -t|--type=
          --bool --int --bool-or-int --bool-or-str --path --expiry-date -z|--null --name-only
          --includes --show-origin --show-scope --show-names --default= --comment= --all --regexp
          --value= --url=
          """,
          Style.STOP_AT_OPERAND);

  /** The actions that git 2.46 and later take as a first operand. */
  private static final Set<String> VERBS =
      Words.setOf("get set unset list edit rename-section remove-section");

  /** Sections in which any key may change a destination, and single keys that may. */
  private static final Set<String> RELEVANT =
      Words.setOf(
          """
          alias include includeif url remotes lfs svn-remote sendemail imap protocol maintenance
          remote.url remote.pushurl remote.proxy remote.vcs remote.pushdefault remote.promisor
          remote.skipfetchall remote.skipdefaultupdate remote.uploadpack remote.receivepack
          remote.lfsurl remote.lfspushurl remote.lfsdefault remote.lfspushdefault remote.gh-resolved
          branch.remote branch.pushremote http.proxy http.curloptresolve credential.helper
          core.sshcommand core.gitproxy core.hookspath fetch.all fetch.recursesubmodules
          push.recursesubmodules submodule.url submodule.path submodule.active submodule.update
          filter.process filter.smudge
          submodule.recurse extensions.worktreeconfig clone.defaultremotename help.autocorrect
          """);

  private ConfigCommand() {}

  static boolean matters(Setting setting) {
    return !setting.hasKnownName()
        || RELEVANT.contains(setting.section())
        || RELEVANT.contains(setting.section() + "." + Ascii.toLowerCase(setting.name()));
  }

  static void run(Invocation git, List<Text> args) {
    boolean hasVerb = !args.isEmpty() && VERBS.contains(args.get(0).chars());
    Options options = OPTIONS.parse(Words.after(hasVerb ? 1 : 0, args));
    String action = hasVerb ? args.get(0).chars() : action(options);
    List<Text> operands = options.operands();
    if (action.equals("list") || (operands.isEmpty() && !action.equals("edit"))) {
      return;
    }
    if (action.equals("get")) {
      print(git, options, args);
      forgetIfSplit(git, hasVerb || options.has("--get") ? List.of() : operands);
      return;
    }
    FileRef file = file(git, options);
    if (file == null) {
      return;
    }
    if (action.equals("edit")) {
      file.append(Text.unknown("what an editor writes"));
    } else if (action.endsWith("-section")) {
      changeSection(file, operands);
    } else {
      boolean unset = action.equals("unset");
      // A pattern for the value to replace is matched only roughly.
      if (operands.size() == (unset ? 1 : 2)
          && !options.has("--value")
          && !options.isDoubtful()
          && operands.get(0).isKnown()) {
        git.call().successConfirmsWrites();
      }
      change(file, options, unset);
    }
  }

  private static String action(Options options) {
    for (String name : List.of("list", "edit", "unset", "rename-section", "remove-section")) {
      if (options.has("--" + name)) {
        return name;
      }
    }
    return options.has("--get", "--get-all") || options.operands().size() < 2 ? "get" : "set";
  }

  private static void change(FileRef file, Options options, boolean unset) {
    List<Text> operands = options.operands();
    Text key = operands.get(0);
    Text value = Objects.requireNonNullElse(Words.at(1, operands), Text.EMPTY);
    Setting setting = Setting.of(key, value, "");
    if (!setting.hasKnownName()) {
      file.append(key);
    } else if (matters(setting)) {
      Text pattern =
          options.has("--value") ? options.value("--value") : Words.at(unset ? 1 : 2, operands);
      ConfigFile.edit(
          file,
          settings -> {
            if (!options.has("--add")) {
              settings.removeIf(each -> each.hasKeyOf(setting) && mayMatch(pattern, each));
            }
            if (!unset) {
              settings.add(setting);
            }
          });
    } else {
      file.alter();
    }
  }

  /** Tests a value against a regular expression. One that is more than plain text matches all. */
  static boolean mayMatch(@Nullable Text pattern, Setting setting) {
    if (pattern == null || !pattern.isKnown()) {
      return true;
    }
    String plain = CharMatcher.anyOf("^$\\").removeFrom(pattern.chars());
    return CharMatcher.anyOf("!*+?[({|").matchesAnyOf(plain) || setting.value().contains(plain);
  }

  private static void changeSection(FileRef file, List<Text> names) {
    Setting from = Setting.of(names.get(0).plus(".key"), Text.EMPTY, "");
    Setting to = Setting.of(Words.last(names).plus(".key"), Text.EMPTY, "");
    ConfigFile.edit(
        file,
        settings -> {
          List<Setting> old =
              settings.stream()
                  .filter(each -> each.isIn(from.section(), from.subsection().chars()))
                  .toList();
          settings.removeAll(new HashSet<>(old));
          for (Setting each : names.size() > 1 ? old : List.<Setting>of()) {
            settings.add(Setting.of(to.section(), to.subsection(), each.name(), each.value()));
          }
        });
  }

  /** An argument that may be several could set anything. */
  static void forgetIfSplit(Invocation git, List<Text> operands) {
    for (Text operand : operands) {
      GitFolder folder = operand.maySplit() ? git.folder() : null;
      if (folder != null) {
        folder.configFile().append(operand);
      }
    }
  }

  private static void print(Invocation git, Options options, List<Text> args) {
    Setting key = Setting.of(options.operands().get(0), Text.EMPTY, "");
    boolean plain =
        args.stream()
            .filter(arg -> arg.startsWith("-"))
            .allMatch(arg -> arg.is("--get") || arg.is("--local") || arg.is("--global"));
    // Only changes to the keys that matter are tracked, so only those can be printed.
    if (!plain || !matters(key) || !key.subsection().isKnown() || git.folder() == null) {
      return;
    }
    FileRef file = options.has("--local", "--global") ? file(git, options) : null;
    GitConfig config = file == null ? git.config() : ConfigLoader.loadOne(git, file);
    Setting found = config.last(key.section(), key.subsection().chars(), key.name());
    if (found != null) {
      git.call().print(found.value().from(found.step()).plus("\n"));
    }
  }

  private static @Nullable FileRef file(Invocation git, Options options) {
    Text named =
        options.has("--file") ? options.value("--file") : git.call().firstEnv("GIT_CONFIG");
    if (options.has("--system")) {
      return ConfigLoader.systemFile(git.call());
    }
    if (options.has("--global")) {
      List<FileRef> files = Lists.reverse(ConfigLoader.globalFiles(git.call()));
      return files.stream()
          .filter(FileRef::exists)
          .findFirst()
          .orElse(Iterables.getFirst(files, null));
    }
    if (named != null) {
      return git.cwd().resolve(named);
    }
    GitFolder folder = git.folder();
    if (folder == null) {
      return git.configFile();
    }
    return options.has("--worktree") && git.config().isOn("extensions", "", "worktreeConfig")
        ? folder.own().resolve("config.worktree")
        : folder.configFile();
  }
}
