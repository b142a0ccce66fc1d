package dev.hostgate.program.containers;

import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.forge.YamlFile;
import dev.hostgate.program.git.Words;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The model of kubectl, and of oc, which extends it. */
public final class Kubectl implements Model {
  /** An unknown option is harmless: none but these changes the cluster. */
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          --kubeconfig= --context= --cluster= -s|--server= --user= -n|--namespace= --as= --as-group=
          --as-uid= --cache-dir= --certificate-authority= --client-certificate= --client-key= --kuberc=
          --password= --username= --profile= --profile-output= --request-timeout= --tls-server-name=
          --token= -v|--v= --vmodule= -h|--help -f|--filename= -k|--kustomize= -o|--output=
          -l|--selector= -c|--container= -p -i -t -A -R -w -q --client --local --dry-run --validate
          --proxy-url= --current
          """,
          Style.SHORT_EQUALS);

  private static final OptionTable LOGS = OPTIONS.with("-f");
  private static final Set<String> OFFLINE = Words.setOf("help completion options plugin kuberc");
  private static final Set<String> ONLINE =
      Words.setOf(
          """
          annotate api-resources api-versions apply attach auth autoscale certificate cluster-info cordon
          cp create debug delete describe diff drain edit events exec explain expose get label logs patch
          port-forward proxy replace rollout run scale set taint top uncordon version wait
          """);

  /** What {@code create --dry-run=client} makes without asking the cluster. */
  private static final Set<String> GENERATED =
      Words.setOf(
          "namespace ns configmap cm secret deployment deploy service svc job cronjob serviceaccount sa");

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    Text action = Words.at(0, options.operands());
    if (action == null || options.has("--help") || OFFLINE.contains(action.chars())) {
      return;
    }
    options = action.is("logs") ? LOGS.parse(call.args()) : options;
    Text operand = Objects.requireNonNullElse(Words.at(1, options.operands()), Text.EMPTY);
    if (action.is("config")) {
      configure(call, options);
      return;
    }
    if (action.is("kustomize")) {
      Kustomize.build(call, operand);
      return;
    }
    for (Text files : options.values("--filename")) {
      files.split(',').forEach(file -> fetchIfUrl(call, file, "--filename"));
    }
    options.values("--kustomize").forEach(folder -> Kustomize.build(call, folder));
    boolean generated =
        action.is("create")
            && GENERATED.contains(operand.chars())
            && Text.of("client").equals(options.value("--dry-run"));
    if (generated
        || isOn(options, "--local")
        || (action.is("version") && isOn(options, "--client"))) {
      return;
    }
    if (!action.isKnown() || action.is("login")) {
      call.unresolved(
          action.isKnown()
              ? "login asks the servers that the cluster names"
              : action.explain("the subcommand"));
    } else if (!ONLINE.contains(action.chars())) {
      // A plugin is a program of its own, but nearly all of them talk to the cluster.
      call.opaque();
    }
    reportSplitting(call, options);
    Text server = options.value("--server");
    Kubeconfig.contactCluster(
        call,
        new Kubeconfig.Choice(
            options.value("--kubeconfig"),
            options.value("--context"),
            options.value("--cluster"),
            server == null ? null : server.from("--server")));
  }

  private static boolean isOn(Options options, String name) {
    Text value = options.value(name);
    return options.has(name) && (value == null || value.is("true"));
  }

  /** An argument before {@code --} that may be several could hold {@code --server}. */
  static void reportSplitting(Call call, Options options) {
    List<Text> trailing = Objects.requireNonNullElse(options.afterDashes(), List.of());
    for (Text arg : call.args().subList(0, call.args().size() - trailing.size())) {
      if (arg.maySplit()) {
        call.unresolved(arg.source() + " is not quoted, and may be any number of arguments");
      }
    }
  }

  /** Fetches an argument that may be either a file or a URL. */
  static void fetchIfUrl(Call call, Text source, String step) {
    if (Url.isNetworkUrl(source)) {
      Proxies.GO.fetch(call, source, step);
    } else if (!source.isKnown() && "https://".startsWith(source.knownPrefix())) {
      call.unresolved(source.explain("the value of " + step + ", which may be a URL,"));
    }
  }

  private static void configure(Call call, Options options) {
    List<Text> words = options.operands();
    List<FileRef> files = Kubeconfig.files(call, options.value("--kubeconfig"));
    if (words.size() < 2 || files.isEmpty()) {
      return;
    }
    FileRef file = files.stream().filter(FileRef::exists).findFirst().orElse(files.get(0));
    Text name = Objects.requireNonNullElse(Words.at(2, words), Text.EMPTY);
    call.successConfirmsWrites();
    switch (words.get(1).chars()) {
      case "use-context", "use" -> YamlFile.set(call, file, name, "current-context");
      case "set-cluster" -> {
        for (String key : List.of("server", "proxy-url")) {
          options
              .values("--" + key)
              .forEach(
                  value ->
                      YamlFile.set(call, file, value, "clusters=" + name.chars(), "cluster", key));
        }
      }
      case "set-context" -> {
        for (Text cluster : options.values("--cluster")) {
          String context =
              name.isEmpty()
                  ? file.readConfig(Format.YAML).get("current-context").textOr("")
                  : name.chars();
          YamlFile.set(call, file, cluster, "contexts=" + context, "context", "cluster");
        }
      }
      case "set", "rename-context" -> {
        if (!name.endsWith(".namespace") && !name.startsWith("preferences")) {
          file.append(Text.unknown("what kubectl config " + words.get(1) + " changes"));
        }
      }
      default -> {}
    }
  }
}
