package dev.hostgate.tool.ruby;

import dev.hostgate.document.DocumentEdits;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** One of gem's subcommands that may use the network. */
record GemCommand(ToolCall call, Gemrc gemrc, ParsedOptions options) {
  void query(boolean remoteByDefault) {
    if (isRemote(remoteByDefault)) {
      options.reportDoubts(call);
      sources().forEach(this::fetch);
    }
  }

  void install(boolean mayNameFiles) {
    call.opaque(); // Native extensions are built.
    List<PartialString> gems = options.operands();
    boolean onlyFiles =
        mayNameFiles
            && options.has("--ignore-dependencies")
            && !gems.isEmpty()
            && gems.stream().allMatch(gem -> gem.endsWith(".gem") && call.file(gem).isFile());
    if (onlyFiles || !isRemote(true)) {
      return;
    }
    options.reportDoubts(call);
    List<PartialString> sources = sources();
    if (mayNameFiles && options.has("--file")) {
      Gemfile gemfile = new Gemfile(call, dependencyFile());
      sources = gemfile.sources().isEmpty() ? sources : gemfile.sources();
      gemfile
          .repositories()
          .forEach(url -> PackageDownloads.fetchWithGit(call, url, "a git source"));
    }
    sources.forEach(source -> Gemrc.withIndex(source).forEach(this::fetch));
  }

  void askHost(boolean pushes) {
    options.reportDoubts(call);
    PartialString host = SettingTexts.option(options, "--host");
    if (host == null && pushes && pushToOwnHost()) {
      return;
    }
    fetch(host == null ? defaultHost() : host);
  }

  /** A gem may name its own host. Its gemspec is the readable copy of that. */
  private boolean pushToOwnHost() {
    String gem = call.file(ArgumentLists.first(options.operands())).name();
    boolean certain = false;
    for (FileRef gemspec : call.cwd().glob("*.gemspec")) {
      List<PartialString> hosts = Gemfile.pushHosts(call, gemspec);
      hosts.forEach(this::fetch);
      certain |= !hosts.isEmpty() && gem.startsWith(gemspec.name().replace(".gemspec", "-"));
    }
    return certain;
  }

  /** Some versions ask the default host for the user's profile, whatever --host says. */
  void signIn() {
    askHost(false);
    fetch(defaultHost());
  }

  private PartialString defaultHost() {
    PartialString host = SettingTexts.variable(call, "RUBYGEMS_HOST");
    return host == null ? Gemrc.defaultSource() : host;
  }

  void editSources() {
    for (String option : List.of("--add", "--append", "--prepend")) {
      for (PartialString source : options.values(option)) {
        fetch(source.from(option));
        Gemrc.userFile(call, options.value("--config-file"))
            .edit(
                DocumentEdits.addToYamlList(
                    Gemrc.SOURCES,
                    gemrc.sources().stream().map(PartialString::chars).toList(),
                    source));
      }
    }
    if (options.has("--update")) {
      gemrc.sources().forEach(this::fetch);
    }
    options.reportDoubts(call);
  }

  private FileRef dependencyFile() {
    PartialString named = options.value("--file");
    if (named != null) {
      return call.file(named);
    }
    return call.file(call.file("gem.deps.rb").exists() ? "gem.deps.rb" : "Gemfile");
  }

  private boolean isRemote(boolean byDefault) {
    boolean remote = byDefault;
    for (ParsedOptions.Item item : options.items()) {
      if (item.name().equals("-l") || item.name().equals("-r") || item.name().equals("-b")) {
        remote = !item.name().equals("-l");
      }
    }
    return remote;
  }

  /**
   * {@code --clear-sources} brings back the configured ones, unless a {@code --source} follows it.
   */
  private List<PartialString> sources() {
    List<PartialString> sources = new ArrayList<>(gemrc.sources());

    for (ParsedOptions.Item item : options.items()) {
      PartialString value = item.value();
      if (item.name().equals("--clear-sources")) {
        sources.clear();

      } else if (item.name().equals("-s") && value != null) {
        sources.add(value.from("--source"));
      }
    }
    return sources.isEmpty() ? gemrc.sources() : sources;
  }

  private void fetch(PartialString url) {
    ParsedOptions.Item proxy = options.last("--http-proxy");
    boolean none = proxy != null && proxy.negated();
    gemrc.fetch(url, none ? PartialString.EMPTY : SettingTexts.option(options, "--http-proxy"));
  }
}
