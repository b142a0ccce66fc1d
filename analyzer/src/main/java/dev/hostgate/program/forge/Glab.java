package dev.hostgate.program.forge;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.git.Words;
import dev.hostgate.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The model of GitLab's client. */
public final class Glab implements Model {
  private static final String GITLAB = "gitlab.com";

  /** As for gh, an option is listed with a value only if it takes one wherever it occurs. */
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -R|--repo= --hostname= --api-host= -h|--help --version --title= --description= --message=
          --notes= --label= --assignee= --reviewer= --milestone= --source-branch= --target-branch=
          --branch= --group= --output= -X|--method= -H|--header= --field= --raw-field= --input=
          --push|--fill --clone -a -b -c -d -f -g -l -m -s -t -v -w -y -A -F
          """,
          Style.SHORT_EQUALS);

  private static final OptionTable API = OPTIONS.with("-f= -F=");
  private static final OptionTable AUTH =
      OPTIONS.with("--hostname|-h= --api-host|-a= --token|-t= -g= -p=");
  private static final OptionTable WITH_TEXT = OPTIONS.with("-t= -d= -m=");
  private static final Set<String> OFFLINE = Words.setOf("help version completion");
  private static final Set<String> ONLINE =
      Words.setOf(
          """
          api attestation auth changelog ci pipe pipeline cluster deploy-key duo gpg-key incident issue
          iteration job label mcp milestone mr opentofu release repo project runner runner-controller
          schedule securefile snippet ssh-key stack token user variable var work-items
          """);

  @Override
  public void analyse(Call call) {
    List<Text> words = OPTIONS.parse(call.args()).operands();
    if (words.isEmpty() || OFFLINE.contains(words.get(0).chars())) {
      return;
    }
    Text group = words.get(0);
    String action = words.size() > 1 ? words.get(1).chars() : "";
    FileRef folder = call.fileFromEnv("GLAB_CONFIG_DIR", call.configHome().resolve("glab-cli"));
    Options options =
        (group.is("api") ? API : group.is("auth") ? AUTH : WITH_TEXT).parse(call.args());
    if (group.is("alias")) {
      Forge.setAlias(call, folder.resolve("aliases.yml"), call.args());
    } else if (group.is("config")) {
      if (words.size() == 4 && action.equals("set") && words.get(2).is("host")) {
        YamlFile.set(call, folder.resolve("config.yml"), words.get(3), "host");
      }
    } else if (group.is("check-update") || group.is("update")) {
      Proxies.GO.fetch(call, Text.of(GITLAB), "where glab is released");
    } else if (!ONLINE.contains(group.chars())) {
      runAlias(
          call, folder.resolve("aliases.yml").readConfig(Format.YAML).get(group.chars()), group);
    } else if (!options.has("--help") && !action.isEmpty() && !isLocalAuth(group, action)) {
      Forge.reportSplitting(call);
      new Run(call, options, folder.resolve("config.yml").readConfig(Format.YAML))
          .analyse(group, action);
    }
  }

  private static boolean isLocalAuth(Text group, String action) {
    return group.is("auth") && (action.equals("logout") || action.equals("git-credential"));
  }

  private static void runAlias(Call call, Data alias, Text name) {
    List<Text> args = Words.after(1, call.args());
    if (alias.text() != null) {
      Forge.runAlias(call, alias, args);
    } else if (name.is("co")) {
      call.launch(Words.concat(Text.listOf("glab", "mr", "checkout"), args)).exec();
    } else {
      call.unresolved("hostgate does not know this subcommand of glab");
    }
  }

  /** One call that uses the network. */
  private record Run(Call call, Options options, Data config) {
    void analyse(Text group, String action) {
      boolean repository = group.is("repo") || group.is("project");
      Text operand = Words.at(group.is("api") ? 1 : 2, options.operands());
      boolean selects =
          repository || Set.of("api", "mr", "issue", "incident").contains(group.chars());
      if (operand != null && selects && Forge.mayBeUrl(call, operand)) {
        call.unresolved(operand.explain("the argument, which may be a URL,"));
      }
      Text inUrl = operand == null || !selects ? null : Forge.hostOfUrl(operand);
      List<Text> targets = inUrl != null ? List.of(inUrl) : hosts(group);
      if (group.is("auth") && action.equals("status") && !options.has("--hostname")) {
        targets = known();
      }
      for (Text host : targets) {
        contactApi(host);
        runGit(host, action, repository ? operand : null);
      }
    }

    private void runGit(Text host, String action, @Nullable Text operand) {
      Text name = Url.parse(host, "https").host();
      String protocol = setting(name, "git_protocol").textOr("ssh");
      Text url =
          Forge.cloneUrl(
              name, operand == null ? Text.of("repository") : operand, protocol.equals("ssh"));
      if (operand != null && (action.equals("clone") || options.has("--clone"))) {
        Forge.cloneRepository(
            call,
            Forge.hostOfUrl(operand) == null ? url : operand,
            Words.after(3, options.operands()));
      } else if (action.equals("checkout") || action.equals("sync") || options.has("--push")) {
        Forge.gitWithRemotesOn(call, name, url);
      }
    }

    private Text byDefault() {
      Text variable = call.firstEnv("GITLAB_HOST", "GITLAB_URI", "GL_HOST");
      if (variable != null) {
        return variable;
      }
      Data host = config.get("host");
      return host.textOr("").isEmpty()
          ? Text.of(GITLAB).from("glab's default host")
          : Text.of(host.textOr("")).from("host in " + host.origin());
    }

    private List<Text> known() {
      Set<Text> known = new LinkedHashSet<>(List.of(byDefault()));
      config
          .get("hosts")
          .entries()
          .forEach((host, login) -> known.add(Text.of(host).from("a login in " + login.origin())));
      return List.copyOf(known);
    }

    private List<Text> hosts(Text group) {
      Text named = options.value("--hostname");
      if (named != null) {
        return List.of(named.from("--hostname"));
      }
      Text repository =
          options.has("--repo") ? options.value("--repo") : call.firstEnv("GITLAB_REPO");
      if (repository != null) {
        // Unless glab knows it as a host, the first part of a path is a group.
        Text first = repository.split('/').get(0);
        Text host = Forge.hostOfUrl(repository);
        if (host != null || !first.isKnown() || known().contains(first)) {
          return List.of((host == null ? first : host).from("--repo"));
        }
      }
      boolean fixed =
          group.is("auth") || call.firstEnv("GITLAB_HOST", "GITLAB_URI", "GL_HOST") != null;
      return fixed ? List.of(byDefault()) : Forge.hostsOfRepository(call, known());
    }

    private Data setting(Text host, String key) {
      Data own = config.get("hosts", host.chars(), key);
      return own.textOr("").isEmpty() ? config.get(key) : own;
    }

    private void contactApi(Text host) {
      Text server =
          options.has("--api-host")
              ? options.value("--api-host")
              : call.firstEnv("GITLAB_API_HOST");
      Data configured = setting(host, "api_host");
      if (server == null && !configured.textOr("").isEmpty()) {
        server = host.derive(configured.textOr("")).from("api_host in " + configured.origin());
      }
      String scheme = setting(host, "api_protocol").textOr("").equals("http") ? "http" : "https";
      Proxies.GO.fetch(call, Url.parse(server == null ? host : server, scheme));
    }
  }
}
