package dev.hostgate.tool.ruby;

import com.google.common.collect.Iterables;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The bundle command. */
public final class Bundler implements ToolModel {
  private static final Set<String> OFFLINE = ToolTables.names("ruby/bundler", "offline");
  private static final Set<String> LOADING = ToolTables.names("ruby/bundler", "loading");
  private static final Set<String> INSTALLING = ToolTables.names("ruby/bundler", "installing");
  private static final Set<String> ALL = ToolTables.names("ruby/bundler", "all");
  private static final Map<String, String> ALIASES = ToolTables.map("ruby/bundler", "aliases");
  private static final OptionTable GLOBAL = ToolTables.options("ruby/bundler", "global");
  private static final OptionTable OPTIONS = ToolTables.options("ruby/bundler", "common");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (ArgumentLists.first(args).startsWith("_") && args.get(0).endsWith("_")) {
      args = ArgumentLists.rest(args); // RubyGems' way to pick a version, as in _2.4.0_.
    }
    ParsedOptions global = GLOBAL.parse(args);
    PartialString word = ArgumentLists.first(global.operands());
    if (global.has("--help", "--version")) {
      return;
    }
    String name =
        SubcommandArguments.complete(ALIASES.getOrDefault(word.chars(), word.chars()), ALL);
    List<PartialString> rest = ArgumentLists.rest(global.operands());
    if (word.isEmpty() || (global.isDoubtful() && !ALL.contains(name) && word.isKnown())) {
      name = "install";
      rest = args;
    }
    if (OFFLINE.contains(name)) {
      return;
    }
    ParsedOptions options = (name.equals("exec") ? GLOBAL : OPTIONS).parse(rest);
    if (!options.has("--help")) {
      PartialString gemfile =
          SettingTexts.first(options.value("--gemfile"), global.value("--gemfile"));
      subcommand(call, word.derive(name), options, gemfile(call, gemfile));
    }
  }

  private static void subcommand(
      ToolCall call, PartialString name, ParsedOptions options, FileRef gemfile) {
    if (name.is("config")) {
      configure(call, options, gemfile);
    } else if (name.is("exec")) {
      load(call, gemfile);
      if (!options.operands().isEmpty()) {
        boolean script = options.operands().size() == 1 && options.operands().get(0).contains(" ");
        ChildLaunch child =
            script ? call.shell(options.operands().get(0)) : call.launch(options.operands());
        child.env("BUNDLE_GEMFILE", gemfile.path()).exec();
      }
    } else if (LOADING.contains(name.chars()) && !options.has("--outdated")) {
      load(call, gemfile);
    } else if (INSTALLING.contains(name.chars()) || LOADING.contains(name.chars())) {
      call.opaque();
      if (!options.has("--local")) {
        options.reportDoubts(call);
        install(call, gemfile, name.is("add") || name.is("inject") ? options : null);
      }
    } else if (name.is("plugin")) {
      if (!ArgumentLists.first(options.operands()).is("list")) {
        call.opaque();
        call.unresolved("the sources of Bundler's plugins are not read");
      }
    } else if (name.isKnown()) {
      call.opaque(); // A plugin, or a program named bundler-NAME.
    } else {
      SubcommandArguments.reportUnknown(call, name);
    }
  }

  private static FileRef gemfile(ToolCall call, @Nullable PartialString option) {
    if (option != null) {
      return call.file(option);
    }
    FileRef nearest = nearestGemfile(call);
    PartialString configured =
        new BundlerConfig(call, SettingTexts.folderOf(nearest)).get("gemfile");
    return configured == null ? nearest : call.file(configured);
  }

  private static FileRef nearestGemfile(ToolCall call) {
    for (FileRef folder : call.cwd().upward()) {
      for (String name : List.of("gems.rb", "Gemfile")) {
        if (folder.resolve(name).exists()) {
          return folder.resolve(name);
        }
      }
    }
    return call.file("Gemfile");
  }

  private static void configure(ToolCall call, ParsedOptions options, FileRef gemfile) {
    List<PartialString> words = options.operands();
    if (Set.of("get", "list", "unset").contains(ArgumentLists.first(words).chars())) {
      return;
    }
    words = ArgumentLists.first(words).is("set") ? ArgumentLists.rest(words) : words;
    if (words.size() < 2) {
      return;
    }
    call.successConfirmsWrites();
    // Without a scope, older versions write the user's file and newer ones the project's.
    if (!options.has("--global")) {
      FileRef local = BundlerConfig.localFile(call, SettingTexts.folderOf(gemfile));
      BundlerConfig.set(local, words.get(0), words.get(1));
    }
    if (!options.has("--local")) {
      BundlerConfig.set(BundlerConfig.globalFile(call), words.get(0), words.get(1));
    }
  }

  private static void load(ToolCall call, FileRef gemfile) {
    call.opaque(); // A Gemfile is Ruby.
    PartialString automatic =
        new BundlerConfig(call, SettingTexts.folderOf(gemfile)).get("auto_install");
    if (automatic != null && !automatic.is("false")) {
      install(call, gemfile, null);
    }
  }

  private static void install(ToolCall call, FileRef file, @Nullable ParsedOptions added) {
    Gemfile gemfile = new Gemfile(call, file);
    List<PartialString> sources = new ArrayList<>();
    List<PartialString> repositories = new ArrayList<>(gemfile.repositories());
    if (!file.exists()) {
      sources.add(Gemrc.defaultSource());
    } else if (gemfile.needsGems() || added != null) {
      sources.addAll(gemfile.sources());
    }
    if (added != null) {
      added.values("--source").forEach(url -> sources.add(url.from("--source")));
      added.values("--git").forEach(url -> repositories.add(url.from("--git")));
      for (PartialString name : added.values("--github")) {
        repositories.add(PartialString.of("https://github.com/").plus(name).from("--github"));
      }
    }
    if (!Iterables.all(Iterables.concat(sources, repositories), PartialString::isKnown)) {
      addLocked(file, sources, repositories);
    }
    BundlerConfig config = new BundlerConfig(call, SettingTexts.folderOf(file));
    Gemrc gemrc = new Gemrc(call, null, true);
    for (PartialString source : sources) {
      for (PartialString server : config.serversFor(source)) {
        Gemrc.withIndex(server).forEach(url -> fetch(call, gemrc, url));
      }
    }
    repositories.forEach(url -> PackageDownloads.fetchWithGit(call, url, "a git source"));
  }

  /** Bundler has two clients, and one of them takes http_proxy for every server. */
  private static void fetch(ToolCall call, Gemrc gemrc, PartialString url) {
    gemrc.fetch(url, null);
    PartialString proxy = SettingTexts.variable(call, "http_proxy", "HTTP_PROXY");
    if (proxy != null && gemrc.get("http_proxy") == null) {
      gemrc.fetch(url, proxy);
    }
  }

  /** The Gemfile overrules the lock file, which matters only where the Gemfile cannot be read. */
  private static void addLocked(
      FileRef gemfile, List<PartialString> sources, List<PartialString> repositories) {
    String name = gemfile.name().equals("gems.rb") ? "gems.locked" : gemfile.name() + ".lock";
    FileRef lock = SettingTexts.folderOf(gemfile).resolve(name);
    String section = "";
    int number = 0;
    for (String line : SettingTexts.lines(lock)) {
      number++;
      section = line.startsWith(" ") ? section : line;
      if (line.startsWith("  remote: ") && !section.equals("PATH")) {
        PartialString url =
            PartialString.of(StringUtils.substringAfter(line, ": ")).from(lock.at(number));
        (section.equals("GIT") ? repositories : sources).add(url);
      }
    }
  }
}
