package dev.hostgate.tool.cloud;

import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The AWS command line. Its catalogue entry lists the services and their hosts. */
public final class Aws implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("cloud/aws", "common");

  private final DocumentNode entry;
  private final Set<String> services;
  private final Set<String> offline;
  private final Set<String> elsewhere;

  public Aws(DocumentNode entry) {
    this.entry = entry;
    services = names(entry, "services");
    offline = names(entry, "offline");
    elsewhere = names(entry, "elsewhere");
  }

  private static Set<String> names(DocumentNode entry, String key) {
    return SubcommandArguments.names(String.join(" ", entry.get(key).texts()));
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> words = options.operands();
    PartialString service = ArgumentLists.first(words);
    PartialString operation = ArgumentLists.first(ArgumentLists.rest(words));
    String command = service.chars() + ":" + operation.chars();
    if (command.equals("configure:set")) {
      configure(call, options);
      return;
    }
    if (words.isEmpty()
        || (words.size() <= 3 && ArgumentLists.last(words).is("help"))
        || offline.contains(service.chars())
        || offline.contains(command)
        || options.has("--generate-cli-skeleton")) {
      return;
    }
    SubcommandArguments.reportHiddenOptions(call);
    if (!service.isKnown() || !operation.isKnown()) {
      SubcommandArguments.reportUnknown(call, service.isKnown() ? operation : service);
    }
    AwsEndpoints endpoints =
        new AwsEndpoints(
            call, options.value("--profile"), SettingTexts.option(options, "--region"));
    if (!options.has("--no-sign-request")) {
      endpoints.reportCredentials(ProxySelection.PYTHON);
    }
    PartialString endpoint =
        SettingTexts.first(
            SettingTexts.option(options, "--endpoint-url"),
            endpoints.configured(entry.get("ids", service.chars()).textOr(service.chars())));
    if (elsewhere.contains(command)) {
      call.unresolved(
          "aws " + service + " " + operation + " also goes to servers that it is told of");
    }
    if (service.is("s3") || service.is("s3api")) {
      storage(call, options, endpoints, endpoint);
    } else {
      PartialString server = endpoint != null ? endpoint : host(endpoints, service, command);
      ProxySelection.PYTHON.fetch(call, server);
      if (isVersion1(call)) {
        reportVersion1(call, words, server);
      }
    }
  }

  /** Only version 1 is on PyPI, and pip puts its launcher for Windows beside it. */
  private static boolean isVersion1(ToolCall call) {
    FileRef program = call.executable();
    return program != null && SettingTexts.folderOf(program).resolve("aws.cmd").exists();
  }

  private void reportVersion1(ToolCall call, List<PartialString> parameters, PartialString server) {
    if (parameters.stream().anyMatch(Url::isNetworkUrl)) {
      call.opaque();
    }
    for (Map.Entry<String, DocumentNode> older : entry.get("version1Hosts").entries().entrySet()) {
      if (server.isKnown() && server.chars().matches(older.getKey())) {
        String host = server.chars().replaceFirst(older.getKey(), older.getValue().textOr(""));
        ProxySelection.PYTHON.fetch(call, PartialString.of(host), "version 1 of aws");
        return;
      }
    }
  }

  private PartialString host(AwsEndpoints endpoints, PartialString service, String command) {
    String name = service.chars();
    DocumentNode prefixes = entry.get("prefixes");
    String prefix = prefixes.get(command).textOr(prefixes.get(name).textOr(name));
    return services.contains(name) || prefixes.get(name).isPresent()
        ? endpoints.host(prefix).from("the service's default endpoint")
        : PartialString.unknown("a service of aws that hostgate does not know");
  }

  private static void storage(
      ToolCall call,
      ParsedOptions options,
      AwsEndpoints endpoints,
      @Nullable PartialString endpoint) {
    List<PartialString> words = options.operands();
    List<PartialString> paths = ArgumentLists.after(2, words);
    String operation = ArgumentLists.first(ArgumentLists.rest(words)).chars();
    List<PartialString> buckets = new ArrayList<>(options.values("--bucket"));
    for (PartialString path : words.get(0).is("s3") ? paths : List.<PartialString>of()) {
      if (path.startsWith("s3://")) {
        buckets.add(path.substring("s3://".length()).split('/').get(0));
      } else if (operation.equals("ls")
          || (!path.isKnown() && "s3://".startsWith(path.knownPrefix()))) {
        buckets.add(path.split('/').get(0));
      }
    }
    if (options.has("--source-region")
        || call.args().stream().anyMatch(arg -> arg.startsWith("--cli-input"))) {
      call.unresolved(
          "aws takes a bucket or its region from an option that hostgate does not read");
    }
    if (buckets.isEmpty()) {
      ProxySelection.PYTHON.fetch(call, endpoints.bucket(endpoint, null));
    }
    for (PartialString bucket : buckets) {
      ProxySelection.PYTHON.fetch(call, endpoints.bucket(endpoint, bucket), "the bucket");
    }
    int source = Iterables.indexOf(paths, path -> path.startsWith("s3://"));
    if (operation.equals("get-object") && !paths.isEmpty()) {
      ObjectStoreDownloads.write(call, ArgumentLists.last(paths), PartialString.EMPTY, false);
    } else if (Set.of("cp", "mv", "sync").contains(operation)
        && source >= 0
        && source + 1 < paths.size()
        && !paths.get(source + 1).startsWith("s3://")) {
      boolean recursive = operation.equals("sync") || options.has("--recursive");
      ObjectStoreDownloads.write(call, paths.get(source + 1), paths.get(source), recursive);
    }
  }

  /** Mirrors {@code aws configure set} for the keys that choose a host. */
  private static void configure(ToolCall call, ParsedOptions options) {
    List<PartialString> words = ArgumentLists.after(2, options.operands());
    List<PartialString> key = ArgumentLists.first(words).split('.');
    String name = ArgumentLists.last(key).chars();
    if (words.size() < 2 || name.startsWith("aws_") || name.equals("output")) {
      return;
    }
    PartialString chosen =
        SettingTexts.first(options.value("--profile"), call.firstEnv("AWS_PROFILE"));
    String profile = chosen == null ? "default" : chosen.chars();
    if (key.size() == 2 && key.get(0).is("default")) {
      profile = "default";
    } else if (key.size() == 3 && key.get(0).is("profile")) {
      profile = key.get(1).chars();
    } else if (key.size() > 1) {
      profile = "";
    }
    FileRef file = call.fileFromEnv("AWS_CONFIG_FILE", call.home().resolve(".aws/config"));
    if (profile.isEmpty()) {
      file.write(PartialString.unknown("what aws configure writes"));
    } else {
      call.successConfirmsWrites();
      IniFile.set(
          file, profile.equals("default") ? profile : "profile " + profile, name, words.get(1));
    }
  }
}
