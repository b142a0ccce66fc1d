package dev.hostgate.program.git;

import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
import dev.hostgate.text.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** {@code git submodule}, and the recursion of other subcommands into submodules. */
final class Submodules {
  private static final int MAX_DEPTH = 8;
  private static final OptionTable OPTIONS =
      Transfers.COMMON.with(
          """
          --cached -b|--branch= -f|--force --name= --reference= --ref-format= --dissociate --depth=
          -i|--init --remote -N|--no-fetch --checkout -m|--merge -r|--rebase --recommend-shallow
          --recursive -j|--jobs= --single-branch --filter= --require-init --all
          """);
  private static final OptionTable FOREACH =
      OptionTable.of("-q|--quiet --recursive", Style.STOP_AT_OPERAND);

  /** An entry of .gitmodules. */
  private record Submodule(Text name, Text path, FileRef folder, @Nullable Setting url) {
    boolean isPopulated() {
      return folder.resolve(".git").exists();
    }
  }

  private final Invocation git;
  private final int depth;
  private final GitConfig declared;

  private Submodules(Invocation git, FileRef top, int depth) {
    this.git = git;
    this.depth = depth;
    this.declared = ConfigLoader.loadOne(git, top.resolve(".gitmodules"));
  }

  private static Submodules of(Invocation git) {
    return new Submodules(git, git.top(), 0);
  }

  static void run(Invocation git, List<Text> args) {
    Options options = OPTIONS.parse(args);
    Text action = Words.at(0, options.operands());
    if (action == null || (options.has("--help") && !action.is("foreach"))) {
      return;
    }
    List<Text> operands = Words.after(1, options.operands());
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
      case "foreach" -> of(git).forEach(FOREACH.parse(Words.after(args.indexOf(action) + 1, args)));
      default -> {
        if (!action.isKnown()) {
          git.call().unresolved(action.explain("the subcommand of git submodule"));
        }
      }
    }
  }

  /** By default, fetch goes into each submodule for which it has brought new commits. */
  static void afterFetch(Invocation git, Options.@Nullable Item option, boolean pull) {
    Text mode = mode(git, option, "fetch", "on-demand");
    if (git.folder() == null || Setting.isFalse(mode)) {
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

  static void fetchPopulated(Invocation git) {
    git.goOnline();
    of(git).fetch();
  }

  static void afterPush(Invocation git, Options.@Nullable Item option) {
    Text mode = mode(git, option, "push", "no");
    if (git.folder() != null && !Setting.isFalse(mode) && !mode.is("check")) {
      of(git).push();
    }
  }

  /** Only a repository on this machine shows its submodules before it is cloned. */
  static void afterClone(Invocation git, Address source) {
    if (!source.isPath()) {
      git.call().opaque();
      return;
    }
    FileRef top =
        git.cwd().resolve(source.url().derive(source.url().chars().replace("file://", "")));
    for (Setting url : new Submodules(git, top, 0).declared.every("submodule", "url")) {
      cloneFrom(git, Address.given(url.value(), url.step()));
    }
  }

  private static Text mode(
      Invocation git, Options.@Nullable Item option, String section, String fallback) {
    if (option != null) {
      return Objects.requireNonNullElse(option.value(), Text.of(option.negated() ? "no" : "yes"));
    }
    Text mode = Text.of(fallback);
    for (Setting setting : git.config().settings()) {
      if (setting.is(section, "recurseSubmodules") || setting.is("submodule", "recurse")) {
        mode = setting.value();
      }
    }
    return mode;
  }

  private List<Submodule> select(List<Text> pathspecs) {
    List<Submodule> selected = new ArrayList<>();
    for (Setting path : declared.every("submodule", "path")) {
      git.call().step();
      FileRef folder = git.top().resolve(path.value());
      if (pathspecs.isEmpty() || pathspecs.stream().anyMatch(spec -> covers(spec, folder))) {
        Setting url = declared.last("submodule", path.subsection().chars(), "url");
        selected.add(new Submodule(path.subsection(), path.value(), folder, url));
      }
    }
    return selected;
  }

  private boolean covers(Text pathspec, FileRef folder) {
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
      git.doubt("submodules are nested more than " + MAX_DEPTH + " deep");
      return;
    }
    Invocation inner = git.in(submodule.folder(), "submodule " + submodule.path());
    action.accept(new Submodules(inner, submodule.folder(), depth + 1));
  }

  private void fetchOwn() {
    Transport transport = new Transport(git);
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
            Transport transport = new Transport(inner.git);
            transport.remotes().byDefault(true).forEach(remote -> transport.push(remote, null));
            inner.push();
          });
    }
  }

  private void update(List<Text> pathspecs, boolean init, boolean recursive, boolean noFetch) {
    if (declared.settings().isEmpty() && Creation.isPending(git)) {
      // Like a manifest that is not there yet: most submodules live beside their superproject.
      fetchOwn();
      git.call().opaque();
    }
    GitConfig config = git.config();
    for (Submodule submodule : select(pathspecs)) {
      String name = submodule.name().chars();
      Setting registered = config.last("submodule", name, "url");
      Text method =
          config.value(
              "submodule", name, "update", declared.value("submodule", name, "update", "").chars());
      boolean active = init || registered != null || config.last("submodule", "active") != null;
      if (!active || method.is("none")) {
        continue;
      }
      Setting url = registered == null ? submodule.url() : registered;
      if (url != null && !submodule.isPopulated()) {
        absolute(Address.given(url.value(), url.step())).forEach(each -> cloneFrom(git, each));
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
        git.shell(method.substring(1), Text.listOf("HEAD"), List.of("submodule.update")).run();
      }
    }
  }

  /** The clone is a repository of its own, so the superproject's insteadOf does not apply. */
  private static void cloneFrom(Invocation git, Address url) {
    new Transport(git.making(null, List.of())).fetch(url);
  }

  /** Resolves a URL that starts with ./ or ../ against that of the superproject's remote. */
  private List<Address> absolute(Address url) {
    if (!url.url().startsWith("./") && !url.url().startsWith("../")) {
      return List.of(url);
    }
    Remotes remotes = new Remotes(git);
    List<Address> resolved = new ArrayList<>();
    for (Address remote : remotes.byDefault(false)) {
      Address base = Words.last(remotes.urls(remote));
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
      Text joined = base.url().derive(path + separator).plus(url.url().derive(rest));
      resolved.add(url.then(joined, "relative to " + String.join(", ", base.via())));
    }
    return resolved;
  }

  private void add(List<Text> operands, @Nullable Text givenName) {
    if (operands.isEmpty()) {
      return;
    }
    Text url = operands.get(0);
    if (url.startsWith(".")) {
      git.needRepository();
    }
    absolute(Address.given(url)).forEach(each -> cloneFrom(git, each));
    Text path = operands.size() > 1 ? operands.get(1) : Creation.name(url, false);
    Text name = givenName == null ? path : givenName;
    Setting entry = Setting.of("submodule", name, "url", url);
    if (git.folder() != null && path.isKnown()) {
      FileRef file = git.top().resolve(".gitmodules");
      ConfigFile.set(file, Setting.of("submodule", name, "path", path), entry);
    }
  }

  /** Copies URLs from .gitmodules to the configuration: init those not there, sync the others. */
  private void register(List<Text> pathspecs, boolean sync) {
    List<Setting> urls = new ArrayList<>();
    for (Submodule submodule : select(pathspecs)) {
      Setting url = submodule.url();
      if (url != null
          && sync == (git.config().last("submodule", submodule.name().chars(), "url") != null)) {
        urls.add(Setting.of("submodule", submodule.name(), "url", url.value()));
        if (sync) {
          redirect(submodule, url.value());
        }
      }
    }
    Text text = git.top().resolve(".gitmodules").read();
    if (text != null && !text.isKnown()) {
      ConfigCommand.forgetIfSplit(git, List.of(text.asWords()));
    } else if (!urls.isEmpty()) {
      git.editConfig(settings -> urls.forEach(url -> ConfigFile.replace(settings, url)));
    }
  }

  private void setUrl(List<Text> operands) {
    for (Submodule submodule :
        operands.size() == 2 ? select(operands.subList(0, 1)) : List.<Submodule>of()) {
      Setting url = Setting.of("submodule", submodule.name(), "url", operands.get(1));
      ConfigFile.set(git.top().resolve(".gitmodules"), url);
      git.editConfig(settings -> settings.replaceAll(each -> each.hasKeyOf(url) ? url : each));
      redirect(submodule, url.value());
    }
  }

  private void redirect(Submodule submodule, Text url) {
    for (Address address : absolute(Address.given(url))) {
      Setting origin = Setting.of("remote", Text.of("origin"), "url", address.url());
      inPopulated(submodule, inner -> inner.git.editConfig(all -> ConfigFile.replace(all, origin)));
    }
  }

  private void forEach(Options options) {
    List<Text> command = options.operands();
    if (command.isEmpty()) {
      return;
    }
    if (git.folder() == null
        ? !git.cwd().exists() || !git.cwd().path().isKnown()
        : Creation.isPending(git)) {
      Text unknown = Text.unknown("a submodule that is not there yet");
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

  private void runIn(Submodule submodule, List<Text> command) {
    git.shell(command.get(0), Words.after(1, command), List.of("submodule " + submodule.path()))
        .in(submodule.folder())
        .unset("GIT_DIR")
        .env("name", submodule.name())
        .env("path", submodule.path())
        .env("sm_path", submodule.path())
        .env("displaypath", submodule.path())
        .env("toplevel", git.top().path())
        .env("sha1", Text.unknown(Hole.WORD, "a submodule's commit"))
        .run();
  }
}
