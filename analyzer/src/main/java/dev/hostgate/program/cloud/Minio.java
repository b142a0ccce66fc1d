package dev.hostgate.program.cloud;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.git.Words;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** MinIO's client, whose operands start with the alias of a server. */
public final class Minio implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of("-C|--config-dir= -h|--help --api= --path= --exec= -r|--recursive");
  private static final Map<String, String> PREDEFINED =
      Map.of(
          "local", "http://localhost:9000",
          "play", "https://play.min.io",
          "s3", "https://s3.amazonaws.com",
          "gcs", "https://storage.googleapis.com");

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    List<Text> words = options.operands();
    if (words.isEmpty() || options.has("--help")) {
      return;
    }
    Text folder = Settings.first(options.value("-C"), call.firstEnv("MC_CONFIG_DIR"));
    FileRef file =
        (folder == null ? call.home().resolve("." + call.program()) : call.file(folder))
            .resolve("config.json");
    if (words.get(0).is("alias") || words.get(0).is("config")) {
      alias(call, file, Words.after(words.get(0).is("alias") ? 1 : 2, words));
      return;
    }
    Arguments.reportHiddenOptions(call);
    if (Set.of("update", "support", "license").contains(words.get(0).chars())
        || !words.get(0).isKnown()
        || call.firstEnv("MC_CONFIG_ENV_FILE") != null) {
      call.unresolved("mc goes to servers that no alias in its configuration names");
    }
    if (options.has("--exec")) {
      call.opaque();
    }
    Data config = file.readConfig(Format.JSON);
    for (Text operand : Arguments.rest(words)) {
      Text server = server(call, config, operand.split('/').get(0));
      if (server != null) {
        Url url = Url.parse(server, "https");
        // A secret key that is not known does not change the host.
        Proxies.GO.fetch(
            call, new Url(url.scheme(), Text.EMPTY, url.host(), url.writtenPort(), url.rest()));
        if (url.host().endsWith(".amazonaws.com") || url.host().endsWith(".googleapis.com")) {
          call.unresolved("mc asks the cloud for the host of each bucket");
        }
      }
    }
    Text target = Arguments.last(words);
    if (Set.of("cp", "get", "mv", "mirror").contains(words.get(0).chars())
        && words.size() > 2
        && server(call, config, target.split('/').get(0)) == null) {
      boolean many = words.get(0).is("mirror") || options.has("-r") || words.size() > 3;
      SavedFiles.write(call, target, words.get(words.size() - 2), many);
    }
  }

  private static @Nullable Text server(Call call, Data config, Text alias) {
    if (!alias.isKnown()) {
      return alias;
    }
    String name = alias.chars();
    String predefined = config.isPresent() ? null : PREDEFINED.get(name);
    return Settings.first(
        Settings.variable(call, "MC_HOST_" + name),
        Settings.value(config.get("aliases", name, "url"), "the alias"),
        predefined == null ? null : Text.of(predefined).from("a predefined alias"));
  }

  /** Setting an alias tries the server. */
  private static void alias(Call call, FileRef file, List<Text> words) {
    Text action = Arguments.first(words);
    if (action.is("import") || !action.isKnown()) {
      file.write(Text.unknown("what mc alias writes"));
    } else if (Set.of("set", "s", "add").contains(action.chars()) && words.size() > 2) {
      Proxies.GO.fetch(call, words.get(2), "the new alias");
      Map<String, Text> urls = new TreeMap<>();
      Data config = file.readConfig(Format.JSON);
      if (!config.isPresent()) {
        PREDEFINED.forEach((name, url) -> urls.put(name, Text.of(url)));
      }
      config
          .get("aliases")
          .entries()
          .forEach((name, alias) -> urls.put(name, Text.of(alias.get("url").textOr(""))));
      urls.put(words.get(1).chars(), words.get(2));
      List<Text> entries = new ArrayList<>();
      urls.forEach(
          (name, url) ->
              entries.add(Text.of("\"" + name + "\":{\"url\":\"").plus(url).plus("\"}")));
      call.successConfirmsWrites();
      file.write(Text.of("{\"aliases\":{").plus(Text.join(",", entries)).plus("}}"));
    }
  }
}
