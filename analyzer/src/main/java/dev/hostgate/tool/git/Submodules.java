package dev.hostgate.tool.git;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfig;
import dev.hostgate.tool.git.repository.GitConfigFile;
import dev.hostgate.tool.git.repository.GitConfigLoader;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitRemotes;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** {@code git submodule}, and the recursion of other subcommands into submodules. */
final class Submodules {
  private static final int MAX_DEPTH = 8;
  private static final OptionTable OPTIONS = ToolTables.options("git/git", "submodule");
  private static final OptionTable FOREACH = ToolTables.options("git/git", "submoduleForeach");

  /** An entry of .gitmodules. */
  private record Submodule(
      PartialString name, PartialString path, FileRef folder, @Nullable GitSetting url) {
    boolean isPopulated() {
      return folder.resolve(".git").exists();
    }
  }

  private final GitInvocation git;
  private final int depth;
  private final GitConfig declared;

  private Submodules(GitInvocation git, FileRef top, int depth) {
    this.git = git;
    this.depth = depth;
    this.declared = GitConfigLoader.loadOne(git, top.resolve(".gitmodules"));
  }

  private static Submodules of(GitInvocation git) {
    return new Submodules(git, git.top(), 0);
  }

  static void run(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = OPTIONS.parse(args);
    PartialString action = ArgumentLists.at(0, options.operands());
    if (action == null || (options.has("--help") && !action.is("foreach"))) {
      return;
    }
    List<PartialString> operands = ArgumentLists.after(1, options.operands());
    switch (action.chars()) {
      case "add" -> {
        options.reportDoubts(git.call());
        git.goOnline();
        of(git).add(operands, options.value("--name"));
      }
      case "update" -> {
        options.reportDoubts(git.call());
        git.needRepository();
        of(git)
            .update(operands, options.has("--init"), options.has("--recursive"), options.has("-N"));
      }
      case "init" -> of(git).register(operands, false);
      case "sync" -> of(git).register(operands, true);
      case "set-url" -> of(git).setUrl(operands);
      case "foreach" ->
          of(git).forEach(FOREACH.parse(ArgumentLists.after(args.indexOf(action) + 1, args)));
      default -> {
        if (!action.isKnown()) {
          git.call().unresolved(action.explain("the subcommand of git submodule"));
        }
      }
    }
  }

  /** By default, fetch goes into each submodule for which it has brought new commits. */
  static void afterFetch(GitInvocation git, ParsedOptions.@Nullable Item option, boolean pull) {
    PartialString mode = mode(git, option, "fetch", "on-demand");
    if (git.folder() == null || GitSetting.isFalse(mode)) {
      return;
    }
    if (!git.top().resolve(".gitmodules").exists() && option == null) {
      return;
    }
    Submodules submodules = of(git);
    submodules.fetch();
    if (pull && (option != null || git.config().isOn("submodule", "", "recurse"))) {
      submodules.update(List.of(), false, true, false);
    }
  }

  static void fetchPopulated(GitInvocation git) {
    git.goOnline();
    of(git).fetch();
  }

  static void afterPush(GitInvocation git, ParsedOptions.@Nullable Item option) {
    PartialString mode = mode(git, option, "push", "no");
    if (git.folder() != null && !GitSetting.isFalse(mode) && !mode.is("check")) {
      of(git).push();
    }
  }

  /** Only a repository on this machine shows its submodules before it is cloned. */
  static void afterClone(GitInvocation git, RepositoryAddress source) {
    if (!source.isPath()) {
      git.call().opaque();
      return;
    }
    FileRef top =
        git.cwd().resolve(source.url().derive(source.url().chars().replace("file://", "")));
    for (GitSetting url : new Submodules(git, top, 0).declared.every("submodule", "url")) {
      cloneFrom(git, RepositoryAddress.given(url.value(), url.step()));
    }
  }

  private static PartialString mode(
      GitInvocation git, ParsedOptions.@Nullable Item option, String section, String fallback) {
    if (option != null) {
      return Objects.requireNonNullElse(
          option.value(), PartialString.of(option.negated() ? "no" : "yes"));
    }
    PartialString mode = PartialString.of(fallback);
    for (GitSetting setting : git.config().settings()) {
      if (setting.is(section, "recurseSubmodules") || setting.is("submodule", "recurse")) {
        mode = setting.value();
      }
    }
    return mode;
  }

  private List<Submodule> select(List<PartialString> pathspecs) {
    List<Submodule> selected = new ArrayList<>();
    for (GitSetting path : declared.every("submodule", "path")) {
      git.call().step();
      FileRef folder = git.top().resolve(path.value());
      if (pathspecs.isEmpty() || pathspecs.stream().anyMatch(spec -> covers(spec, folder))) {
        GitSetting url = declared.last("submodule", path.subsection().chars(), "url");
        selected.add(new Submodule(path.subsection(), path.value(), folder, url));
      }
    }
    return selected;
  }

  private boolean covers(PartialString pathspec, FileRef folder) {
    if (!pathspec.isKnown() || pathspec.startsWith(":") || pathspec.contains("[")) {
      return true;
    }
    String pattern = git.cwd().resolve(pathspec).path().chars() + "/*";
    return Wildcards.matches(pattern, folder.path().chars() + "/");
  }

  private void inPopulated(Submodule submodule, Consumer<Submodules> action) {
    if (!submodule.isPopulated()) {
      return;
    }
    if (depth >= MAX_DEPTH) {
      git.unresolvedIfOnline("submodules are nested more than " + MAX_DEPTH + " deep");
      return;
    }
    GitInvocation inner = git.inRepository(submodule.folder(), "submodule " + submodule.path());
    action.accept(new Submodules(inner, submodule.folder(), depth + 1));
  }

  private void fetchOwn() {
    GitTransport transport = new GitTransport(git);
    transport.remotes().byDefault(false).forEach(transport::fetch);
  }

  private void fetch() {
    for (Submodule submodule : select(List.of())) {
      inPopulated(
          submodule,
          inner -> {
            inner.fetchOwn();
            inner.fetch();
          });
    }
  }

  private void push() {
    for (Submodule submodule : select(List.of())) {
      inPopulated(
          submodule,
          inner -> {
            GitTransport transport = new GitTransport(inner.git);
            transport.remotes().byDefault(true).forEach(remote -> transport.push(remote, null));
            inner.push();
          });
    }
  }

  private void update(
      List<PartialString> pathspecs, boolean init, boolean recursive, boolean noFetch) {
    if (declared.settings().isEmpty() && RepositoryCreation.isPending(git)) {
      // Like a manifest that is not there yet: most submodules live beside their superproject.
      fetchOwn();
      git.call().opaque();
    }
    GitConfig config = git.config();
    for (Submodule submodule : select(pathspecs)) {
      String name = submodule.name().chars();
      GitSetting registered = config.last("submodule", name, "url");
      PartialString method =
          config.value(
              "submodule", name, "update", declared.value("submodule", name, "update", "").chars());
      boolean active = init || registered != null || config.last("submodule", "active") != null;
      if (!active || method.is("none")) {
        continue;
      }
      GitSetting url = registered == null ? submodule.url() : registered;
      if (url != null && !submodule.isPopulated()) {
        absolute(RepositoryAddress.given(url.value(), url.step()))
            .forEach(each -> cloneFrom(git, each));
        if (recursive) {
          // Its own submodules are not known until it is cloned.
          git.call().opaque();
        }
      }
      inPopulated(
          submodule,
          inner -> {
            if (!noFetch) {
              inner.fetchOwn();
            }
            if (recursive) {
              inner.update(List.of(), init, true, noFetch);
            }
          });
      if (method.startsWith("!")) {
        git.shell(method.substring(1), PartialString.listOf("HEAD"), List.of("submodule.update"))
            .run();
      }
    }
  }

  /** The clone is a repository of its own, so the superproject's insteadOf does not apply. */
  private static void cloneFrom(GitInvocation git, RepositoryAddress url) {
    new GitTransport(git.inNewRepository(null, List.of())).fetch(url);
  }

  /** Resolves a URL that starts with ./ or ../ against that of the superproject's remote. */
  private List<RepositoryAddress> absolute(RepositoryAddress url) {
    if (!url.url().startsWith("./") && !url.url().startsWith("../")) {
      return List.of(url);
    }
    GitRemotes remotes = new GitRemotes(git);
    List<RepositoryAddress> resolved = new ArrayList<>();
    for (RepositoryAddress remote : remotes.byDefault(false)) {
      List<RepositoryAddress> urls = remotes.urls(remote);
      RepositoryAddress base = urls.get(urls.size() - 1);
      String path = StringUtils.stripEnd(base.url().chars(), "/");
      String rest = url.url().chars();
      String separator = "/";
      while (rest.startsWith("./") || (rest.startsWith("../") && !path.isEmpty())) {
        git.call().step();
        if (rest.startsWith("../")) {
          int cut = path.contains("/") ? path.lastIndexOf('/') : Math.max(0, path.lastIndexOf(':'));
          separator = path.startsWith(":", cut) ? ":" : "/";
          path = path.substring(0, cut);
        }
        rest = rest.substring(rest.indexOf('/') + 1);
      }
      PartialString joined = base.url().derive(path + separator).plus(url.url().derive(rest));
      resolved.add(url.then(joined, "relative to " + String.join(", ", base.via())));
    }
    return resolved;
  }

  private void add(List<PartialString> operands, @Nullable PartialString givenName) {
    if (operands.isEmpty()) {
      return;
    }
    PartialString url = operands.get(0);
    if (url.startsWith(".")) {
      git.needRepository();
    }
    absolute(RepositoryAddress.given(url)).forEach(each -> cloneFrom(git, each));
    PartialString path =
        operands.size() > 1 ? operands.get(1) : RepositoryCreation.name(url, false);
    PartialString name = givenName == null ? path : givenName;
    GitSetting entry = GitSetting.of("submodule", name, "url", url);
    if (git.folder() != null && path.isKnown()) {
      FileRef file = git.top().resolve(".gitmodules");
      GitConfigFile.set(file, GitSetting.of("submodule", name, "path", path), entry);
    }
  }

  /** Copies URLs from .gitmodules to the configuration: init those not there, sync the others. */
  private void register(List<PartialString> pathspecs, boolean sync) {
    List<GitSetting> urls = new ArrayList<>();
    for (Submodule submodule : select(pathspecs)) {
      GitSetting url = submodule.url();
      if (url != null
          && sync == (git.config().last("submodule", submodule.name().chars(), "url") != null)) {
        urls.add(GitSetting.of("submodule", submodule.name(), "url", url.value()));
        if (sync) {
          redirect(submodule, url.value());
        }
      }
    }
    PartialString text = git.top().resolve(".gitmodules").read();
    if (text != null && !text.isKnown()) {
      GitConfigCommand.forgetIfSplit(git, List.of(text.asWords()));
    } else if (!urls.isEmpty()) {
      git.editConfig(settings -> urls.forEach(url -> GitConfigFile.replace(settings, url)));
    }
  }

  private void setUrl(List<PartialString> operands) {
    for (Submodule submodule :
        operands.size() == 2 ? select(operands.subList(0, 1)) : List.<Submodule>of()) {
      GitSetting url = GitSetting.of("submodule", submodule.name(), "url", operands.get(1));
      GitConfigFile.set(git.top().resolve(".gitmodules"), url);
      git.editConfig(settings -> settings.replaceAll(each -> each.hasKeyOf(url) ? url : each));
      redirect(submodule, url.value());
    }
  }

  private void redirect(Submodule submodule, PartialString url) {
    for (RepositoryAddress address : absolute(RepositoryAddress.given(url))) {
      GitSetting origin = GitSetting.of("remote", PartialString.of("origin"), "url", address.url());
      inPopulated(
          submodule, inner -> inner.git.editConfig(all -> GitConfigFile.replace(all, origin)));
    }
  }

  private void forEach(ParsedOptions options) {
    List<PartialString> command = options.operands();
    if (command.isEmpty()) {
      return;
    }
    if (git.folder() == null
        ? !git.cwd().exists() || !git.cwd().path().isKnown()
        : RepositoryCreation.isPending(git)) {
      PartialString unknown = PartialString.unknown("a submodule that is not there yet");
      runIn(new Submodule(unknown, unknown, git.cwd().resolve(unknown), null), command);
    }
    for (Submodule submodule : select(List.of())) {
      if (submodule.isPopulated()) {
        runIn(submodule, command);
      }
      if (options.has("--recursive")) {
        inPopulated(submodule, inner -> inner.forEach(options));
      }
    }
  }

  private void runIn(Submodule submodule, List<PartialString> command) {
    git.shell(
            command.get(0),
            ArgumentLists.after(1, command),
            List.of("submodule " + submodule.path()))
        .in(submodule.folder())
        .unset("GIT_DIR")
        .env("name", submodule.name())
        .env("path", submodule.path())
        .env("sm_path", submodule.path())
        .env("displaypath", submodule.path())
        .env("toplevel", git.top().path())
        .env("sha1", PartialString.unknown(Hole.WORD, "a submodule's commit"))
        .run();
  }
}
