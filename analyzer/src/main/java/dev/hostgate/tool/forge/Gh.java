package dev.hostgate.tool.forge;

import dev.hostgate.document.DocumentEdits;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The model of GitHub's client. */
public final class Gh implements ToolModel {
  private static final OptionTable COMMON = ToolTables.options("forge/gh", "common");
  private static final Set<String> OFFLINE = ToolTables.names("forge/gh", "offline");
  private static final Set<String> ON_REPOSITORY = ToolTables.names("forge/gh", "onRepository");
  private static final Set<String> ON_ACCOUNT = ToolTables.names("forge/gh", "onAccount");
  private static final Set<String> ON_REPOSITORY_OR_ACCOUNT =
      ToolTables.names("forge/gh", "onRepositoryOrAccount");
  private static final Set<String> WITHOUT_SUBCOMMAND =
      ToolTables.names("forge/gh", "withoutSubcommand");
  private static final Set<String> ONE_WORD_FIELDS = ToolTables.names("forge/gh", "oneWordFields");
  private static final Set<String> WITHOUT_SELECTOR =
      ToolTables.names("forge/gh", "withoutSelector");
  private static final Set<String> NAMING_REPOSITORY =
      ToolTables.names("forge/gh", "namingRepository");
  private static final Set<String> ON_DEFAULT_HOST = ToolTables.names("forge/gh", "onDefaultHost");
  private static final Set<String> TUNNELLING = ToolTables.names("forge/gh", "tunnelling");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> words = COMMON.parse(call.args()).operands();
    if (words.isEmpty() || OFFLINE.contains(words.get(0).chars())) {
      return;
    }
    String group = words.get(0).chars();
    String action = words.size() > 1 ? words.get(1).chars() : "";
    ParsedOptions options =
        ToolTables.optionsFor("forge/gh", List.of(group, action)).parse(call.args());
    if (!words.get(0).isKnown()) {
      call.unresolved(words.get(0).explain("gh's subcommand"));
    } else if (group.equals("alias")) {
      ForgeClient.setAlias(call, configFile(call), call.args(), "aliases");
    } else if (group.equals("config")) {
      setProtocol(call, options);
    } else if (!options.has("--help")) {
      new GhCall(call, options, group, action).analyse();
    }
  }

  private static FileRef configFile(ToolCall call) {
    return GhHosts.configFolder(call).resolve("config.yml");
  }

  private static void setProtocol(ToolCall call, ParsedOptions options) {
    List<PartialString> words = options.operands();
    if (words.size() == 4 && words.get(1).is("set") && words.get(2).is("git_protocol")) {
      PartialString host = options.value("--host");
      if (host == null) {
        configFile(call).edit(DocumentEdits.setYaml(words.get(3), "git_protocol"));
      } else {
        FileRef logins = GhHosts.configFolder(call).resolve("hosts.yml");
        logins.edit(DocumentEdits.setYaml(words.get(3), host.chars(), "git_protocol"));
      }
    }
  }

  /** One call that may use the network. */
  private static final class GhCall {
    private final ToolCall call;
    private final ParsedOptions options;
    private final String group;
    private final String action;
    private final List<PartialString> operands;
    private final GhHosts hosts;

    GhCall(ToolCall call, ParsedOptions options, String group, String action) {
      this.call = call;
      this.options = options;
      this.group = group;
      this.action = action;
      this.operands =
          ArgumentLists.after(WITHOUT_SUBCOMMAND.contains(group) ? 1 : 2, options.operands());
      this.hosts = new GhHosts(call);
    }

    void analyse() {
      boolean known = ON_REPOSITORY.contains(group) || ON_ACCOUNT.contains(group);
      Runnable command =
          switch (group) {
            case "api" -> this::api;
            case "auth" -> this::auth;
            case "pr", "issue", "discussion", "co" -> this::issue;
            case "repo" -> this::repository;
            case "gist" -> this::gist;
            case "extension", "extensions", "ext" -> this::extension;
            case "copilot" -> () -> call.unresolved("gh copilot runs an agent of its own");
            default -> known ? this::other : null;
          };
      if (command == null) {
        aliasOrExtension();
      } else if (!action.isEmpty() || WITHOUT_SUBCOMMAND.contains(group)) {
        ForgeClient.reportSplitting(call);
        command.run();
      }
    }

    private void aliasOrExtension() {
      DocumentNode alias = configFile(call).readConfig(DocumentFormat.YAML).get("aliases", group);
      if (alias.text() != null) {
        ForgeClient.runAlias(call, alias, ArgumentLists.after(1, call.args()));
      } else {
        // An extension is a program of its own, but nearly all of them use the API.
        call.opaque();
        repositoryHosts().forEach(this::contactApi);
      }
    }

    private List<PartialString> repositoryHosts() {
      PartialString option = options.value("--repo");
      PartialString variable = call.firstEnv("GH_REPO");
      if (option != null && !option.isEmpty()) {
        return List.of(hosts.ofRepository(option, "--repo"));
      }
      return variable == null
          ? hosts.ofCheckout()
          : List.of(hosts.ofRepository(variable, "the repository's name"));
    }

    private PartialString accountHost() {
      PartialString named = options.value("--hostname");
      return named == null || named.isEmpty()
          ? hosts.byDefault()
          : ForgeClient.canonical(named).from("--hostname");
    }

    private void contactApi(PartialString host) {
      hosts.contact("api", host);
      if (options.has("--web") && !group.equals("run")) {
        hosts.contact("", host);
      }
      printIdentifier();
    }

    /** A number or name that is picked from the answer cannot split into options. */
    private void printIdentifier() {
      PartialString filter = options.value("--jq");
      String last = filter == null ? "" : StringUtils.substringAfterLast(filter.chars(), '.');
      if (last.equals("number")
          || last.equals("databaseId")
          || (last.equals("id") && group.equals("api"))) {
        call.print(PartialString.unknown(Hole.NUMBER, "the output of gh").plus("\n"));
      } else if (filter != null && ONE_WORD_FIELDS.contains(last) && !filter.contains("[]")) {
        call.print(PartialString.unknown(Hole.WORD, "the output of gh").plus("\n"));
      }
    }

    private void api() {
      PartialString endpoint = operands.isEmpty() ? PartialString.EMPTY : operands.get(0);
      if (endpoint.contains("://") && Url.schemeOf(endpoint) != null) {
        ProxySelection.GO.fetch(call, endpoint);
        printIdentifier();
        return;
      }
      if (ForgeClient.mayBeUrl(call, endpoint)) {
        call.unresolved(endpoint.explain("the endpoint, which may be a URL,"));
      }
      PartialString host = accountHost();
      contactApi(host);
      if (host.is(GhHosts.GITHUB)
          && (endpoint.contains("/tarball") || endpoint.contains("/zipball"))) {
        hosts.contact("codeload", host);
      }
    }

    private void auth() {
      PartialString host = accountHost();
      switch (action) {
        case "token", "logout", "switch", "setup-git", "git-credential" -> {
          if (action.equals("token")) {
            call.print(PartialString.unknown(Hole.WORD, "the output of gh auth token").plus("\n"));
          }
        }
        case "status" ->
            (options.has("--hostname") ? List.of(host) : hosts.all()).forEach(this::contactApi);
        default -> {
          contactApi(host);
          if (!options.has("--with-token")) {
            hosts.contact("", host);
          }
          if (action.equals("login") && !host.is(GhHosts.GITHUB)) {
            PartialString protocol =
                Objects.requireNonNullElse(options.value("-p"), PartialString.of("https"));
            FileRef logins = GhHosts.configFolder(call).resolve("hosts.yml");
            logins.edit(DocumentEdits.setYaml(protocol, host.chars(), "git_protocol"));
          }
        }
      }
    }

    private void issue() {
      Set<PartialString> targets = new LinkedHashSet<>();
      List<PartialString> selectors = WITHOUT_SELECTOR.contains(action) ? List.of() : operands;
      for (PartialString selector : selectors) {
        PartialString host =
            Url.schemeOf(selector) == null ? null : Url.parse(selector, "https").host();
        if (host != null) {
          targets.add(ForgeClient.canonical(host));
        } else if (selector.equals(selectors.get(0)) && ForgeClient.mayBeUrl(call, selector)) {
          call.unresolved(selector.explain("the " + group + " argument, which may be a URL,"));
        }
      }
      if (selectors.isEmpty() || Url.schemeOf(selectors.get(0)) == null) {
        targets.addAll(repositoryHosts());
      }

      for (PartialString host : targets) {
        contactApi(host);
        if (fetchesBranch()) {
          ForgeClient.gitWithRemotesOn(call, host, cloneUrl(host, PartialString.of("repository")));
        }
      }
      if (targets.size() == 1 && (action.equals("create") || action.equals("new"))) {
        PartialString path = PartialString.unknown(Hole.WORD, "the output of gh");
        call.print(ForgeClient.cloneUrl(targets.iterator().next(), path, false).plus("\n"));
      }
    }

    private boolean fetchesBranch() {
      return switch (action) {
        case "checkout", "co" -> true;
        case "develop" -> options.has("--checkout", "-c", "--worktree");
        case "merge" -> options.has("--delete-branch") && !options.has("--repo");
        default -> group.equals("co");
      };
    }

    private PartialString cloneUrl(PartialString host, PartialString path) {
      return ForgeClient.cloneUrl(host, path, hosts.prefersSsh(host));
    }

    private void repository() {
      if (action.equals("set-default") && options.has("--view", "-u")) {
        return;
      }
      boolean dashesFirst = operands.equals(options.afterDashes());
      PartialString named =
          NAMING_REPOSITORY.contains(action) && !dashesFirst ? ArgumentLists.at(0, operands) : null;
      List<PartialString> targets;
      if (named != null && (!action.equals("set-default") || named.contains("/"))) {
        targets = List.of(hosts.ofRepository(named, "the repository's name"));
      } else if (ON_DEFAULT_HOST.contains(action)) {
        targets = List.of(hosts.byDefault());
      } else {
        targets = NAMING_REPOSITORY.contains(action) ? hosts.ofCheckout() : repositoryHosts();
      }
      for (PartialString host : targets) {
        contactApi(host);
        runGit(host, named);
      }
    }

    private void runGit(PartialString host, @Nullable PartialString named) {
      PartialString path = named == null ? PartialString.of("repository") : named;
      if (action.equals("clone") || options.has("--clone")) {
        PartialString url = ForgeClient.hostOfUrl(path) == null ? cloneUrl(host, path) : path;
        ForgeClient.cloneRepository(call, url, ArgumentLists.after(1, operands));
      } else if (action.equals("sync") && named == null) {
        ForgeClient.gitWithRemotesOn(call, host, cloneUrl(host, path));
      } else if (options.has("--source") && (action.equals("create") || action.equals("new"))) {
        PartialString url = cloneUrl(host, path);
        PartialString remote =
            Objects.requireNonNullElse(options.value("--remote"), PartialString.of("origin"));
        PartialString source =
            Objects.requireNonNullElse(options.value("--source"), PartialString.EMPTY);
        List<PartialString> inSource = List.of(PartialString.of("-C"), source);
        ForgeClient.git(
            call,
            ArgumentLists.concat(
                inSource,
                List.of(PartialString.of("remote"), PartialString.of("add"), remote, url)));
        if (options.has("--push")) {
          ForgeClient.git(
              call, ArgumentLists.concat(inSource, List.of(PartialString.of("push"), url)));
        }
      }
    }

    private void gist() {
      PartialString host = hosts.byDefault();
      PartialString gist = ArgumentLists.at(0, operands);
      if (!action.equals("clone") || gist == null) {
        contactApi(host);
        return;
      }
      PartialString server = host.is(GhHosts.GITHUB) ? PartialString.of("gist.").plus(host) : host;
      boolean isUrl = ForgeClient.hostOfUrl(gist) != null || ForgeClient.mayBeUrl(call, gist);
      PartialString url = isUrl ? gist : ForgeClient.cloneUrl(server, gist, hosts.prefersSsh(host));
      ForgeClient.cloneRepository(call, url, ArgumentLists.after(1, operands));
    }

    private void extension() {
      PartialString named = ArgumentLists.at(0, operands);
      switch (action) {
        case "remove", "uninstall", "create" -> {}
        case "exec" -> call.opaque();
        case "install", "upgrade" -> {
          if (named == null || !named.is(".")) {
            PartialString host =
                named == null ? hosts.byDefault() : hosts.ofRepository(named, "the extension");
            contactApi(host);
            downloadAssets(host);
            ForgeClient.git(
                call,
                List.of(
                    PartialString.of("ls-remote"), cloneUrl(host, PartialString.of("extension"))));
          }
        }
        default -> contactApi(hosts.byDefault());
      }
    }

    private void downloadAssets(PartialString host) {
      if (host.is(GhHosts.GITHUB)) {
        ProxySelection.GO.fetch(
            call, PartialString.of("release-assets.githubusercontent.com"), "GitHub's downloads");
      }
    }

    private void other() {
      boolean ofAccount =
          ON_ACCOUNT.contains(group)
              || (ON_REPOSITORY_OR_ACCOUNT.contains(group) && options.has("--org", "--user"));
      for (PartialString host : ofAccount ? List.of(accountHost()) : repositoryHosts()) {
        contactApi(host);
        if (group.equals("release")) {
          release(host);
        } else if (group.equals("run") && options.has("--log") && host.is(GhHosts.GITHUB)) {
          ProxySelection.GO.fetch(
              call,
              PartialString.of("results-receiver.actions.githubusercontent.com"),
              "GitHub's logs");
        } else if (group.equals("browse")
            && !options.has("-n")
            && !call.args().contains(PartialString.of("--no-browser"))) {
          hosts.contact("", host);
        }
      }
      boolean tunnel = TUNNELLING.contains(action);
      if ((group.equals("codespace") || group.equals("cs")) && tunnel) {
        call.unresolved("GitHub picks the relay through which a codespace is reached");
      } else if ((group.equals("attestation") || group.equals("at"))
          && !action.equals("download")) {
        call.unresolved("gh attestation also asks the servers that its trust roots name");
      }
    }

    private void release(PartialString host) {
      if (action.equals("download")) {
        downloadAssets(host);
        PartialString output = options.value("--output");
        if (output != null && !output.is("-")) {
          call.file(output).write(PartialString.unknown("what gh downloads"));
        }
      } else if (Set.of("upload", "create", "new").contains(action) && operands.size() > 1) {
        hosts.contact("uploads", host);
      }
    }
  }
}
