package dev.hostgate.tool.system;

import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Homebrew. Its automatic update is an update check, and no destination. */
public final class Brew implements ToolModel {
  private static final Set<String> OFFLINE = ToolTables.names("system/brew", "offline");
  private static final Set<String> QUERIES = ToolTables.names("system/brew", "queries");
  private static final Set<String> INSTALLING = ToolTables.names("system/brew", "installing");
  private static final OptionTable BUNDLE = ToolTables.options("system/brew", "bundle");
  private static final String GITHUB = "https://github.com/";

  @Override
  public void analyse(ToolCall call) {
    PartialString name = ArgumentLists.first(call.args());
    List<PartialString> args = ArgumentLists.rest(call.args());
    if (name.is("-v") || name.is("--verbose")) {
      name = ArgumentLists.first(args);
      args = ArgumentLists.rest(args);
    }
    if (name.isEmpty()
        || OFFLINE.contains(name.chars())
        || (name.startsWith("-") && name.isKnown() && !name.is("-S"))
        || has(args, "--help", "-h")) {
      return;
    }
    List<PartialString> operands = args.stream().filter(arg -> !arg.startsWith("-")).toList();
    Servers servers = new Servers(call);
    if (QUERIES.contains(name.chars())) {
      servers.api();
    } else if (INSTALLING.contains(name.chars())) {
      servers.install(operands, has(args, "--cask", "--casks"));
      if (has(args, "-s", "--build-from-source", "--HEAD", "--build-bottle")) {
        call.unresolved("a build from source downloads from where the formula says");
      }
    } else if (name.is("update") || name.is("up") || name.is("update-reset")) {
      servers.update();
    } else if (name.is("tap")) {
      servers.tap(operands);
    } else if (name.is("bundle")) {
      bundle(call, servers, args);
    } else {
      SubcommandArguments.reportUnknown(call, name);
    }
  }

  private static boolean has(List<PartialString> args, String... flags) {
    return Arrays.stream(flags).map(PartialString::of).anyMatch(args::contains);
  }

  private static void bundle(ToolCall call, Servers servers, List<PartialString> args) {
    ParsedOptions options = BUNDLE.parse(args);
    if (Set.of("list", "dump", "check").contains(ArgumentLists.first(options.operands()).chars())) {
      return;
    }
    FileRef standard =
        options.has("--global") ? call.home().resolve(".Brewfile") : call.file("Brewfile");
    PartialString named =
        SettingTexts.first(options.value("--file"), call.firstEnv("HOMEBREW_BUNDLE_FILE"));
    FileRef file = named == null ? standard : call.file(named);
    servers.install(List.of(), false);
    ScriptTokens tokens =
        new ScriptTokens(
            Objects.requireNonNullElse(file.readConfig(), ""), ScriptTokens.ScriptDialect.RUBY);
    for (ScriptToken word = tokens.next(); !word.isEnd(); word = tokens.next()) {
      List<PartialString> strings = new ArrayList<>();
      tokens.skip("(");
      while (word.isWord() && tokens.peek().isString()) {
        String text = tokens.next().text();
        PartialString value =
            text.contains("#{")
                ? PartialString.unknown("Ruby code in " + file)
                : PartialString.of(text);
        strings.add(value.from(file.at(word.line())));
        tokens.skip(",");
      }
      if (word.is("tap")) {
        servers.tap(strings);
      } else if (word.is("brew") || word.is("cask")) {
        servers.install(strings, word.is("cask"));
      } else if (!strings.isEmpty()) {
        call.unresolved(file.at(word.line()) + " installs with another tool");
      }
    }
  }

  /** Homebrew's servers, after the variables and the brew.env files that overrule them. */
  private static final class Servers {
    private final ToolCall call;
    private final Map<String, PartialString> saved = new HashMap<>();
    private final PackageDownloads downloads;

    Servers(ToolCall call) {
      this.call = call;
      FileRef prefix = call.fileFromEnv("HOMEBREW_PREFIX", call.file("/"));
      FileRef user =
          call.firstEnv("XDG_CONFIG_HOME") == null
              ? call.home().resolve(".homebrew")
              : call.configHome().resolve("homebrew");
      for (FileRef folder :
          List.of(call.file("/etc/homebrew"), prefix.resolve("etc/homebrew"), user)) {
        saved.putAll(SettingTexts.assignments(folder.resolve("brew.env")));
      }
      downloads = new PackageDownloads(call, ProxySelection.CURL, saved.get("https_proxy"));
    }

    void api() {
      downloads.fetch(setting("HOMEBREW_API_DOMAIN", Registry.BREW.index()));
    }

    void install(List<PartialString> formulae, boolean casks) {
      api();
      call.opaque();
      PartialString mirror =
          SettingTexts.first(get("HOMEBREW_ARTIFACT_DOMAIN"), get("HOMEBREW_BOTTLE_DOMAIN"));
      if (casks) {
        call.unresolved("a cask is downloaded from its vendor");
      } else if (mirror != null) {
        downloads.fetch(mirror);
      } else {
        Registry.BREW
            .companions()
            .forEach(url -> downloads.fetch(PartialString.of(url), "Homebrew's bottles"));
      }
      SubcommandArguments.reportUrls(call, formulae);
      for (PartialString formula : formulae) {
        if (!formula.isKnown()) {
          call.unresolved(formula.explain("the formula"));
        } else if (formula.endsWith(".rb")) {
          call.unresolved("a formula in a file downloads from where it says");
        } else if (formula.split('/').size() == 3 && !formula.startsWith("homebrew/core/")) {
          tap(List.of(formula));
          call.unresolved("a formula from a tap downloads from where it says");
        }
      }
    }

    void tap(List<PartialString> operands) {
      if (operands.size() > 1) {
        PackageDownloads.fetchWithGit(call, operands.get(1), "the tap's URL");
      } else if (!operands.isEmpty()) {
        List<PartialString> parts = operands.get(0).split('/');
        PartialString repository = ArgumentLists.first(ArgumentLists.rest(parts));
        PartialString url =
            PartialString.of(GITHUB).plus(parts.get(0)).plus("/homebrew-").plus(repository);
        PartialString core =
            operands.get(0).is("homebrew/core") ? get("HOMEBREW_CORE_GIT_REMOTE") : null;
        PackageDownloads.fetchWithGit(call, core == null ? url : core, "the tap");
      }
    }

    void update() {
      api();
      PartialString remote = setting("HOMEBREW_BREW_GIT_REMOTE", GITHUB + "Homebrew/brew");
      PackageDownloads.fetchWithGit(call, remote, "Homebrew's own repository");
      PartialString core = get("HOMEBREW_CORE_GIT_REMOTE");
      if (core != null) {
        PackageDownloads.fetchWithGit(call, core, "the core tap");
      }
    }

    private PartialString setting(String name, String standard) {
      return Objects.requireNonNullElse(
          get(name), PartialString.of(standard).from("Homebrew's default"));
    }

    private @Nullable PartialString get(String name) {
      return SettingTexts.first(saved.get(name), SettingTexts.variable(call, name));
    }
  }
}
