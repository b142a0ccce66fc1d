package dev.hostgate.tool.git;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfig;
import dev.hostgate.tool.git.repository.GitConfigFile;
import dev.hostgate.tool.git.repository.GitConfigLoader;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code git config}: a change becomes a write to the file, and a query prints the value. */
final class GitConfigCommand {
  private static final OptionTable OPTIONS = ToolTables.options("git/git", "config");
  private static final Set<String> VERBS = ToolTables.names("git/git", "configActions");
  private static final Set<String> RELEVANT = ToolTables.names("git/git", "relevantSettings");

  private GitConfigCommand() {}

  static boolean isTracked(GitSetting setting) {
    return !setting.hasKnownName()
        || RELEVANT.contains(setting.section())
        || RELEVANT.contains(setting.section() + "." + Ascii.toLowerCase(setting.name()));
  }

  static void run(GitInvocation git, List<PartialString> args) {
    boolean hasVerb = !args.isEmpty() && VERBS.contains(args.get(0).chars());
    ParsedOptions options = OPTIONS.parse(ArgumentLists.after(hasVerb ? 1 : 0, args));
    String action = hasVerb ? args.get(0).chars() : action(options);
    List<PartialString> operands = options.operands();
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
      file.append(PartialString.unknown("what an editor writes"));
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

  private static String action(ParsedOptions options) {
    for (String name : List.of("list", "edit", "unset", "rename-section", "remove-section")) {
      if (options.has("--" + name)) {
        return name;
      }
    }
    return options.has("--get", "--get-all") || options.operands().size() < 2 ? "get" : "set";
  }

  private static void change(FileRef file, ParsedOptions options, boolean unset) {
    List<PartialString> operands = options.operands();
    PartialString key = operands.get(0);
    PartialString value =
        Objects.requireNonNullElse(ArgumentLists.at(1, operands), PartialString.EMPTY);
    GitSetting setting = GitSetting.of(key, value, "");
    if (!setting.hasKnownName()) {
      file.append(key);
    } else if (isTracked(setting)) {
      PartialString pattern =
          options.has("--value")
              ? options.value("--value")
              : ArgumentLists.at(unset ? 1 : 2, operands);
      GitConfigFile.edit(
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
  static boolean mayMatch(@Nullable PartialString pattern, GitSetting setting) {
    if (pattern == null || !pattern.isKnown()) {
      return true;
    }
    String plain = CharMatcher.anyOf("^$\\").removeFrom(pattern.chars());
    return CharMatcher.anyOf("!*+?[({|").matchesAnyOf(plain) || setting.value().contains(plain);
  }

  private static void changeSection(FileRef file, List<PartialString> names) {
    GitSetting from = GitSetting.of(names.get(0).plus(".key"), PartialString.EMPTY, "");
    GitSetting to =
        GitSetting.of(names.get(names.size() - 1).plus(".key"), PartialString.EMPTY, "");
    GitConfigFile.edit(
        file,
        settings -> {
          List<GitSetting> old =
              settings.stream()
                  .filter(each -> each.isIn(from.section(), from.subsection().chars()))
                  .toList();
          settings.removeAll(new HashSet<>(old));
          for (GitSetting each : names.size() > 1 ? old : List.<GitSetting>of()) {
            settings.add(GitSetting.of(to.section(), to.subsection(), each.name(), each.value()));
          }
        });
  }

  /** An argument that may be several could set anything. */
  static void forgetIfSplit(GitInvocation git, List<PartialString> operands) {
    for (PartialString operand : operands) {
      GitFolder folder = operand.maySplit() ? git.folder() : null;
      if (folder != null) {
        folder.configFile().append(operand);
      }
    }
  }

  private static void print(GitInvocation git, ParsedOptions options, List<PartialString> args) {
    GitSetting key = GitSetting.of(options.operands().get(0), PartialString.EMPTY, "");
    boolean plain =
        args.stream()
            .filter(arg -> arg.startsWith("-"))
            .allMatch(arg -> arg.is("--get") || arg.is("--local") || arg.is("--global"));
    // Only changes to the keys that matter are tracked, so only those can be printed.
    if (!plain || !isTracked(key) || !key.subsection().isKnown() || git.folder() == null) {
      return;
    }
    FileRef file = options.has("--local", "--global") ? file(git, options) : null;
    GitConfig config = file == null ? git.config() : GitConfigLoader.loadOne(git, file);
    GitSetting found = config.last(key.section(), key.subsection().chars(), key.name());
    if (found != null) {
      git.call().print(found.value().from(found.step()).plus("\n"));
    }
  }

  private static @Nullable FileRef file(GitInvocation git, ParsedOptions options) {
    PartialString named =
        options.has("--file") ? options.value("--file") : git.call().firstEnv("GIT_CONFIG");
    if (options.has("--system")) {
      return GitConfigLoader.systemFile(git.call());
    }
    if (options.has("--global")) {
      List<FileRef> files = Lists.reverse(GitConfigLoader.globalFiles(git.call()));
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
