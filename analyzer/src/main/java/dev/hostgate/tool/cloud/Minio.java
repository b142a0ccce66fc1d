package dev.hostgate.tool.cloud;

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
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** MinIO's client, whose operands start with the alias of a server. */
public final class Minio implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("cloud/minio", "common");
  private static final Map<String, String> PREDEFINED = ToolTables.map("cloud/minio", "predefined");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> words = options.operands();
    if (words.isEmpty() || options.has("--help")) {
      return;
    }
    PartialString folder = SettingTexts.first(options.value("-C"), call.firstEnv("MC_CONFIG_DIR"));
    FileRef file =
        (folder == null ? call.home().resolve("." + call.program()) : call.file(folder))
            .resolve("config.json");
    if (words.get(0).is("alias") || words.get(0).is("config")) {
      alias(call, file, ArgumentLists.after(words.get(0).is("alias") ? 1 : 2, words));
      return;
    }
    SubcommandArguments.reportHiddenOptions(call);
    if (Set.of("update", "support", "license").contains(words.get(0).chars())
        || !words.get(0).isKnown()
        || call.firstEnv("MC_CONFIG_ENV_FILE") != null) {
      call.unresolved("mc goes to servers that no alias in its configuration names");
    }
    if (options.has("--exec")) {
      call.opaque();
    }
    DocumentNode config = file.readConfig(DocumentFormat.JSON);
    for (PartialString operand : ArgumentLists.rest(words)) {
      PartialString server = server(call, config, operand.split('/').get(0));
      if (server != null) {
        Url url = Url.parse(server, "https");
        // A secret key that is not known does not change the host.
        ProxySelection.GO.fetch(
            call,
            new Url(url.scheme(), PartialString.EMPTY, url.host(), url.writtenPort(), url.rest()));
        if (url.host().endsWith(".amazonaws.com") || url.host().endsWith(".googleapis.com")) {
          call.unresolved("mc asks the cloud for the host of each bucket");
        }
      }
    }
    PartialString target = ArgumentLists.last(words);
    if (Set.of("cp", "get", "mv", "mirror").contains(words.get(0).chars())
        && words.size() > 2
        && server(call, config, target.split('/').get(0)) == null) {
      boolean many = words.get(0).is("mirror") || options.has("-r") || words.size() > 3;
      ObjectStoreDownloads.write(call, target, words.get(words.size() - 2), many);
    }
  }

  private static @Nullable PartialString server(
      ToolCall call, DocumentNode config, PartialString alias) {
    if (!alias.isKnown()) {
      return alias;
    }
    String name = alias.chars();
    String predefined = config.isPresent() ? null : PREDEFINED.get(name);
    return SettingTexts.first(
        SettingTexts.variable(call, "MC_HOST_" + name),
        SettingTexts.value(config.get("aliases", name, "url"), "the alias"),
        predefined == null ? null : PartialString.of(predefined).from("a predefined alias"));
  }

  /** Setting an alias tries the server. */
  private static void alias(ToolCall call, FileRef file, List<PartialString> words) {
    PartialString action = ArgumentLists.first(words);
    if (action.is("import") || !action.isKnown()) {
      file.write(PartialString.unknown("what mc alias writes"));
    } else if (Set.of("set", "s", "add").contains(action.chars()) && words.size() > 2) {
      ProxySelection.GO.fetch(call, words.get(2), "the new alias");
      Map<String, PartialString> urls = new TreeMap<>();
      DocumentNode config = file.readConfig(DocumentFormat.JSON);
      if (!config.isPresent()) {
        PREDEFINED.forEach((name, url) -> urls.put(name, PartialString.of(url)));
      }
      config
          .get("aliases")
          .entries()
          .forEach((name, alias) -> urls.put(name, PartialString.of(alias.get("url").textOr(""))));
      urls.put(words.get(1).chars(), words.get(2));
      List<PartialString> entries = new ArrayList<>();
      urls.forEach(
          (name, url) ->
              entries.add(PartialString.of("\"" + name + "\":{\"url\":\"").plus(url).plus("\"}")));
      call.successConfirmsWrites();
      file.write(
          PartialString.of("{\"aliases\":{").plus(PartialString.join(",", entries)).plus("}}"));
    }
  }
}
