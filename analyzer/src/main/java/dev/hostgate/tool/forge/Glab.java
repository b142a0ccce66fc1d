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
import dev.hostgate.value.PartialString;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The model of GitLab's client. */
public final class Glab implements ToolModel {
  private static final String GITLAB = "gitlab.com";

  private static final OptionTable OPTIONS = ToolTables.options("forge/glab", "common");
  private static final Set<String> OFFLINE = ToolTables.names("forge/glab", "offline");
  private static final Set<String> ONLINE = ToolTables.names("forge/glab", "online");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> words = OPTIONS.parse(call.args()).operands();
    if (words.isEmpty() || OFFLINE.contains(words.get(0).chars())) {
      return;
    }
    PartialString group = words.get(0);
    String action = words.size() > 1 ? words.get(1).chars() : "";
    FileRef folder = call.fileFromEnv("GLAB_CONFIG_DIR", call.configHome().resolve("glab-cli"));
    ParsedOptions options =
        ToolTables.optionsFor("forge/glab", List.of(group.chars())).parse(call.args());
    if (group.is("alias")) {
      ForgeClient.setAlias(call, folder.resolve("aliases.yml"), call.args());
    } else if (group.is("config")) {
      if (words.size() == 4 && action.equals("set") && words.get(2).is("host")) {
        folder.resolve("config.yml").edit(DocumentEdits.setYaml(words.get(3), "host"));
      }
    } else if (group.is("check-update") || group.is("update")) {
      ProxySelection.GO.fetch(call, PartialString.of(GITLAB), "where glab is released");
    } else if (!ONLINE.contains(group.chars())) {
      runAlias(
          call,
          folder.resolve("aliases.yml").readConfig(DocumentFormat.YAML).get(group.chars()),
          group);
    } else if (!options.has("--help") && !action.isEmpty() && !isLocalAuth(group, action)) {
      ForgeClient.reportSplitting(call);
      new GlabCall(call, options, folder.resolve("config.yml").readConfig(DocumentFormat.YAML))
          .analyse(group, action);
    }
  }

  private static boolean isLocalAuth(PartialString group, String action) {
    return group.is("auth") && (action.equals("logout") || action.equals("git-credential"));
  }

  private static void runAlias(ToolCall call, DocumentNode alias, PartialString name) {
    List<PartialString> args = ArgumentLists.after(1, call.args());
    if (alias.text() != null) {
      ForgeClient.runAlias(call, alias, args);
    } else if (name.is("co")) {
      call.launch(ArgumentLists.concat(PartialString.listOf("glab", "mr", "checkout"), args))
          .exec();
    } else {
      call.unresolved("hostgate does not know this subcommand of glab");
    }
  }

  /** One call that uses the network. */
  private record GlabCall(ToolCall call, ParsedOptions options, DocumentNode config) {
    void analyse(PartialString group, String action) {
      boolean repository = group.is("repo") || group.is("project");
      PartialString operand = ArgumentLists.at(group.is("api") ? 1 : 2, options.operands());
      boolean selects =
          repository || Set.of("api", "mr", "issue", "incident").contains(group.chars());
      if (operand != null && selects && ForgeClient.mayBeUrl(call, operand)) {
        call.unresolved(operand.explain("the argument, which may be a URL,"));
      }
      PartialString inUrl = operand == null || !selects ? null : ForgeClient.hostOfUrl(operand);
      List<PartialString> targets = inUrl != null ? List.of(inUrl) : hosts(group);
      if (group.is("auth") && action.equals("status") && !options.has("--hostname")) {
        targets = known();
      }
      for (PartialString host : targets) {
        contactApi(host);
        runGit(host, action, repository ? operand : null);
      }
    }

    private void runGit(PartialString host, String action, @Nullable PartialString operand) {
      PartialString name = Url.parse(host, "https").host();
      String protocol = setting(name, "git_protocol").textOr("ssh");
      PartialString url =
          ForgeClient.cloneUrl(
              name,
              operand == null ? PartialString.of("repository") : operand,
              protocol.equals("ssh"));
      if (operand != null && (action.equals("clone") || options.has("--clone"))) {
        ForgeClient.cloneRepository(
            call,
            ForgeClient.hostOfUrl(operand) == null ? url : operand,
            ArgumentLists.after(3, options.operands()));
      } else if (action.equals("checkout") || action.equals("sync") || options.has("--push")) {
        ForgeClient.gitWithRemotesOn(call, name, url);
      }
    }

    private PartialString byDefault() {
      PartialString variable = call.firstEnv("GITLAB_HOST", "GITLAB_URI", "GL_HOST");
      if (variable != null) {
        return variable;
      }
      DocumentNode host = config.get("host");
      return host.textOr("").isEmpty()
          ? PartialString.of(GITLAB).from("glab's default host")
          : PartialString.of(host.textOr("")).from("host in " + host.origin());
    }

    private List<PartialString> known() {
      Set<PartialString> known = new LinkedHashSet<>(List.of(byDefault()));
      config
          .get("hosts")
          .entries()
          .forEach(
              (host, login) ->
                  known.add(PartialString.of(host).from("a login in " + login.origin())));
      return List.copyOf(known);
    }

    private List<PartialString> hosts(PartialString group) {
      PartialString named = options.value("--hostname");
      if (named != null) {
        return List.of(named.from("--hostname"));
      }
      PartialString repository =
          options.has("--repo") ? options.value("--repo") : call.firstEnv("GITLAB_REPO");
      if (repository != null) {
        // Unless glab knows it as a host, the first part of a path is a group.
        PartialString first = repository.split('/').get(0);
        PartialString host = ForgeClient.hostOfUrl(repository);
        if (host != null || !first.isKnown() || known().contains(first)) {
          return List.of((host == null ? first : host).from("--repo"));
        }
      }
      boolean fixed =
          group.is("auth") || call.firstEnv("GITLAB_HOST", "GITLAB_URI", "GL_HOST") != null;
      return fixed ? List.of(byDefault()) : ForgeClient.hostsOfRepository(call, known());
    }

    private DocumentNode setting(PartialString host, String key) {
      DocumentNode own = config.get("hosts", host.chars(), key);
      return own.textOr("").isEmpty() ? config.get(key) : own;
    }

    private void contactApi(PartialString host) {
      PartialString server =
          options.has("--api-host")
              ? options.value("--api-host")
              : call.firstEnv("GITLAB_API_HOST");
      DocumentNode configured = setting(host, "api_host");
      if (server == null && !configured.textOr("").isEmpty()) {
        server = host.derive(configured.textOr("")).from("api_host in " + configured.origin());
      }
      String scheme = setting(host, "api_protocol").textOr("").equals("http") ? "http" : "https";
      ProxySelection.GO.fetch(call, Url.parse(server == null ? host : server, scheme));
    }
  }
}
