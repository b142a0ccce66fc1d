package dev.hostgate.tool.remote;

import com.google.common.base.Ascii;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.LenientOptions;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GnuPG, which is offline but for its key server and key discovery commands. */
public final class Gpg implements ToolModel {
  private static final LenientOptions OPTIONS =
      new LenientOptions(ToolTables.options("remote/gpg", "common"));

  /** Debian's default, and that of GnuPG's own builds. */
  private static final List<String> DEFAULT_SERVERS =
      List.of("hkps://keys.openpgp.org", "hkps://keyserver.ubuntu.com");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions given = OPTIONS.parse(call.args());
    if (given.has("--help", "--version")) {
      return;
    }
    PartialString output = given.value("--output");
    if (output != null && output.isKnown() && !output.is("-")) {
      call.file(output).write(PartialString.unknown("the output of gpg"));
    }
    PartialString chosenHome = given.value("--homedir");
    FileRef home =
        chosenHome != null
            ? call.fileWithTilde(chosenHome)
            : call.fileFromEnv("GNUPGHOME", call.home().resolve(".gnupg"));
    if (given.has("--import", "--recv-keys", "--fetch-keys", "--gen-key")
        && home.path().isKnown()) {
      home.resolve("pubring.kbx").append(PartialString.unknown("the keys that gpg adds"));
    }
    boolean asksServer = given.has("--recv-keys", "--send-keys", "--search-keys", "--refresh-keys");
    boolean locates = given.has("--locate-keys", "--locate-external-keys");
    boolean online = asksServer || locates || given.has("--fetch-keys");
    if (!online && !given.has("--verify", "--decrypt", "--encrypt", "--auto-key-retrieve")) {
      return;
    }
    ParsedOptions options = withConfiguration(call, given, home);
    if (options.has("--disable-dirmngr")) {
      return;
    }
    if (online) {
      given.reportDoubts(call);
    }
    Dirmngr network = new Dirmngr(call, options, home);
    if (asksServer) {
      network.askKeyServer();
    } else if (given.has("--fetch-keys")) {
      given.operands().forEach(url -> network.fetch(Url.parse(url, "http")));
    } else if (locates) {
      locate(network, options, given.operands());
    } else if (given.has("--encrypt")) {
      locate(network, options, missingKeys(home, options, given.values("-r")));
    } else if (retrievesKeys(options)) {
      network.askKeyServer();
      call.unresolved("with auto-key-retrieve, a signature may name where its key is");
    }
  }

  /**
   * Returns the recipients that gpg will look for. A keyring has its user IDs as plain text; one
   * that cannot be read is taken to hold them all, unless a search is asked for.
   */
  private static List<PartialString> missingKeys(
      FileRef home, ParsedOptions options, List<PartialString> recipients) {
    List<PartialString> missing = new ArrayList<>(recipients);
    if (options.has("--auto-key-locate")) {
      return missing;
    }
    missing.removeIf(user -> !user.isKnown() || options.has("--keyring"));
    for (String name : List.of("pubring.kbx", "pubring.gpg", "public-keys.d/pubring.db")) {
      PartialString keys = home.resolve(name).read();
      if (keys != null) {
        String users = Ascii.toLowerCase(keys.chars());
        missing.removeIf(
            user -> !keys.isKnown() || users.contains(Ascii.toLowerCase(user.chars())));
      }
    }
    return missing;
  }

  /** Each line of gpg.conf is a long option. */
  private static ParsedOptions withConfiguration(ToolCall call, ParsedOptions given, FileRef home) {
    List<PartialString> args = new ArrayList<>();
    PartialString chosen = given.value("--options");
    if (!given.has("--no-options")) {
      for (PartialString line :
          InputFiles.config(call, chosen == null ? home.resolve("gpg.conf") : call.file(chosen))) {
        args.add(asOption(line));
      }
    }
    args.addAll(call.args());
    return OPTIONS.parse(args);
  }

  private static PartialString asOption(PartialString line) {
    List<PartialString> words = WordSplitter.SIMPLE.split(line);
    PartialString name = PartialString.of("--").plus(words.get(0));
    return words.size() == 1
        ? name
        : name.plus("=").plus(PartialString.join(" ", words.subList(1, words.size())));
  }

  private static boolean retrievesKeys(ParsedOptions options) {
    boolean retrieves = false;
    for (ParsedOptions.Item item : options.items()) {
      PartialString setting =
          item.name().equals("--keyserver-options") ? item.value() : PartialString.of(item.name());
      if (setting != null && setting.contains("auto-key-retrieve")) {
        retrieves = !setting.contains("no-auto-key-retrieve");
      }
    }
    return retrieves;
  }

  private static void locate(Dirmngr network, ParsedOptions options, List<PartialString> users) {
    List<PartialString> lists = options.values("--auto-key-locate");
    PartialString mechanisms =
        lists.isEmpty() ? PartialString.of("wkd") : PartialString.join(" ", lists);
    for (PartialString user :
        options.has("--no-auto-key-locate") ? List.<PartialString>of() : users) {
      if (user.contains("@") || !user.isKnown()) {
        PartialString domain = user.substring(user.chars().lastIndexOf('@') + 1).split('>').get(0);
        for (PartialString mechanism :
            WordSplitter.SIMPLE.split(mechanisms.derive(mechanisms.chars().replace(',', ' ')))) {
          network.discover(mechanism, domain);
        }
      }
    }
  }

  /** The daemon that does gpg's networking, with a configuration file of its own. */
  private static final class Dirmngr {
    private final ToolCall call;
    private final List<PartialString> servers = new ArrayList<>();
    private @Nullable PartialString proxy;

    Dirmngr(ToolCall call, ParsedOptions options, FileRef home) {
      this.call = call;
      for (PartialString line : InputFiles.config(call, home.resolve("dirmngr.conf"))) {
        setting(WordSplitter.SIMPLE.split(line));
      }
      for (PartialString list : options.values("--keyserver-options")) {
        for (PartialString option :
            WordSplitter.SIMPLE.split(list.derive(list.chars().replace(',', ' ')))) {
          setting(option.split('='));
        }
      }
      PartialString chosen = options.value("--keyserver");
      if (chosen != null) {
        servers.clear();
        servers.add(chosen.split(' ').get(0).from("--keyserver"));
      }
      if (servers.isEmpty()) {
        DEFAULT_SERVERS.forEach(
            server -> servers.add(PartialString.of(server).from("GnuPG's default key server")));
      }
    }

    private void setting(List<PartialString> words) {
      if (words.get(0).is("honor-http-proxy") && proxy == null) {
        proxy = call.firstEnv("http_proxy");
      } else if (words.size() > 1 && words.get(0).is("http-proxy")) {
        proxy = words.get(1);
      } else if (words.size() > 1 && words.get(0).is("keyserver")) {
        servers.add(words.get(1));
      }
    }

    void askKeyServer() {
      servers.forEach(server -> fetch(Url.parse(server, "hkp")));
    }

    void discover(PartialString mechanism, PartialString domain) {
      switch (mechanism.chars()) {
        case "local", "clear", "nodefault" -> {}
        case "wkd" -> {
          fetch(
              Url.parse(
                  PartialString.of("openpgpkey.").plus(domain).from("Web Key Directory"), "https"));
          fetch(Url.parse(domain.from("Web Key Directory"), "https"));
        }
        case "keyserver" -> askKeyServer();
        case "dane", "cert", "pka" -> call.contact(domain, null, "looked up");
        case "ldap", "ntds" -> call.unresolved("DNS names the LDAP server that has the key");
        default -> fetch(Url.parse(mechanism, "hkp"));
      }
    }

    void fetch(Url url) {
      call.contact(url);
      if (proxy != null) {
        call.contact(Url.parse(proxy, "http"), "proxy");
      }
    }
  }
}
