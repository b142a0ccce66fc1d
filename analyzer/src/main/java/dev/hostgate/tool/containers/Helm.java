package dev.hostgate.tool.containers;

import com.google.common.collect.Iterables;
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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The model of helm. */
public final class Helm implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("containers/helm", "common");
  private static final OptionTable WITH_LOGIN = ToolTables.options("containers/helm", "withLogin");
  private static final Set<String> OFFLINE = ToolTables.names("containers/helm", "offline");
  private static final Set<String> ON_CLUSTER = ToolTables.names("containers/helm", "onCluster");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString action = ArgumentLists.at(0, options.operands());
    if (action == null || options.has("--help") || OFFLINE.contains(action.chars())) {
      return;
    }
    new HelmCall(call, action.is("registry") ? WITH_LOGIN.parse(call.args()) : options)
        .analyse(action);
  }

  /** One call that may use the network. */
  private record HelmCall(ToolCall call, ParsedOptions options) {
    void analyse(PartialString action) {
      List<PartialString> words = ArgumentLists.after(1, options.operands());
      PartialString first =
          Objects.requireNonNullElse(ArgumentLists.at(0, words), PartialString.EMPTY);
      List<PartialString> rest = ArgumentLists.after(1, words);
      Kubectl.reportSplitting(call, options);
      switch (action.chars()) {
        case "install", "upgrade", "template" -> install(action, words);
        case "pull", "fetch" -> words.forEach(this::chart);
        case "show", "inspect" -> rest.forEach(this::chart);
        case "push" -> rest.forEach(remote -> fetch(remote, "push"));
        case "registry" ->
            Iterables.limit(rest, first.is("login") ? 1 : 0)
                .forEach(new ImageRegistries(call, true)::server);
        case "repo" -> repository(first, rest);
        case "dependency", "dep", "dependencies" -> {
          if (!first.is("list") && !first.is("ls") && !first.isEmpty()) {
            dependencies(rest.isEmpty() ? PartialString.of(".") : rest.get(0));
          }
        }
        case "package", "lint" -> {
          values();
          words.stream()
              .filter(word -> options.has("-u", "--dependency-update"))
              .forEach(this::dependencies);
        }
        case "search" -> search(first);
        case "plugin" -> plugin(first, rest);
        default -> {
          if (ON_CLUSTER.contains(action.chars())) {
            cluster();
          } else {
            call.opaque();
            call.unresolved("hostgate does not read where a plugin of helm goes");
          }
        }
      }
    }

    private void install(PartialString action, List<PartialString> words) {
      // An unknown option's value may stand among the operands, so every later one is tried.
      ArgumentLists.after(words.size() > 1 ? 1 : 0, words).forEach(this::chart);
      values();
      if (options.has("--post-renderer")) {
        call.opaque();
      }
      PartialString dryRun = options.value("--dry-run");
      if (!action.is("template")
          || options.has("--validate")
          || (dryRun != null && !dryRun.is("client"))) {
        cluster();
      }
    }

    private void values() {
      for (PartialString files : options.values("--values")) {
        files.split(',').forEach(file -> Kubectl.fetchIfUrl(call, file, "--values"));
      }
      for (PartialString pairs : options.values("--set-file")) {
        pairs
            .split(',')
            .forEach(
                pair ->
                    Kubectl.fetchIfUrl(call, pair.substring(pair.indexOf('=') + 1), "--set-file"));
      }
    }

    private void chart(PartialString chart) {
      PartialString repository = options.value("--repo");
      if (repository != null) {
        fetch(repository, "--repo");
      } else if (Url.schemeOf(chart) != null) {
        fetch(chart, "the chart");
      } else if (chart.startsWith(".")
          || chart.startsWith("/")
          || (chart.isKnown() && call.file(chart).exists())) {
        if (options.has("--dependency-update")) {
          dependencies(chart);
        }
      } else if (chart.contains("/") || !chart.isKnown()) {
        fetchRepositories(chart.split('/').subList(0, 1));
      }
    }

    private void fetch(PartialString url, String step) {
      String scheme = Url.schemeOf(url);
      if (url.startsWith("oci://")) {
        new ImageRegistries(call, true).server(url);
      } else if (scheme != null && !Url.isNetworkUrl(url) && !scheme.equals("file")) {
        call.unresolved("a plugin of helm decides where a " + scheme + " URL leads");
      } else {
        ProxySelection.GO.fetch(call, url, step);
      }
    }

    private FileRef repositoriesFile() {
      PartialString option = options.value("--repository-config");
      FileRef folder = call.fileFromEnv("HELM_CONFIG_HOME", call.configHome().resolve("helm"));
      return option != null
          ? call.file(option)
          : call.fileFromEnv("HELM_REPOSITORY_CONFIG", folder.resolve("repositories.yaml"));
    }

    /** Contacts the repositories of these names; all of them if none is given. */
    private void fetchRepositories(List<PartialString> names) {
      names.stream()
          .filter(name -> !name.isKnown())
          .forEach(name -> call.unresolved(name.explain("the chart's repository")));
      for (DocumentNode repository :
          repositoriesFile().readConfig(DocumentFormat.YAML).get("repositories").items()) {
        String name = repository.get("name").textOr("");
        if (names.isEmpty() || names.contains(PartialString.of(name))) {
          DocumentNode url = repository.get("url");
          fetch(PartialString.of(url.textOr("")), "the repository " + name + " in " + url.origin());
        }
      }
    }

    private void repository(PartialString action, List<PartialString> words) {
      if (action.is("add") && words.size() > 1) {
        fetch(words.get(1), "repo add");
        repositoriesFile()
            .edit(
                DocumentEdits.setYaml(words.get(1), "repositories=" + words.get(0).chars(), "url"));
      } else if (action.is("update") || action.is("up")) {
        fetchRepositories(words);
      } else if (!action.isKnown()) {
        call.unresolved(action.explain("the subcommand of helm repo"));
      }
    }

    private void dependencies(PartialString chart) {
      FileRef folder = call.file(chart);
      boolean remote = false;
      for (String name : List.of("Chart.yaml", "requirements.yaml")) {
        for (DocumentNode dependency :
            folder.resolve(name).readConfig(DocumentFormat.YAML).get("dependencies").items()) {
          DocumentNode repository = dependency.get("repository");
          PartialString url = PartialString.of(repository.textOr(""));
          remote = true;
          if (url.startsWith("@") || url.startsWith("alias:")) {
            fetchRepositories(List.of(url.substring(url.startsWith("@") ? 1 : "alias:".length())));
          } else {
            fetch(url, "a dependency in " + repository.origin());
          }
        }
      }
      if (remote && !options.has("--skip-refresh")) {
        fetchRepositories(List.of());
      }
      if (!folder.resolve("Chart.yaml").exists()) {
        call.unresolved(
            "the chart " + folder + " is not there yet, so its dependencies are not known");
      }
    }

    private void search(PartialString where) {
      PartialString endpoint = options.value("--endpoint");
      if (where.is("hub")) {
        // The old hub redirects to the new.
        for (PartialString url :
            endpoint == null
                ? PartialString.listOf("hub.helm.sh", "artifacthub.io")
                : List.of(endpoint)) {
          fetch(url, "search hub");
        }
      }
    }

    private void plugin(PartialString action, List<PartialString> sources) {
      if (action.is("install") || action.is("add")) {
        call.opaque();
        sources.forEach(source -> Kubectl.fetchIfUrl(call, source, "plugin install"));
      } else if (action.is("update") || action.is("up")) {
        call.unresolved("hostgate does not read where helm's plugins came from");
      }
    }

    private void cluster() {
      Kubeconfig.contactCluster(
          call,
          new Kubeconfig.Choice(
              options.value("--kubeconfig"),
              optionOrVariable("--kube-context", "HELM_KUBECONTEXT"),
              null,
              optionOrVariable("--kube-apiserver", "HELM_KUBEAPISERVER")));
    }

    private @Nullable PartialString optionOrVariable(String option, String variable) {
      PartialString value = options.has(option) ? options.value(option) : call.firstEnv(variable);
      return value == null ? null : value.from(options.has(option) ? option : "$" + variable);
    }
  }
}
