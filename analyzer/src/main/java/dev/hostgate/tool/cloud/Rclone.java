package dev.hostgate.tool.cloud;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * rclone. Its entry has {@code offline} subcommands, those that go {@code elsewhere}, and {@code
 * backends}, the URLs of each kind of remote that has fixed servers.
 */
public final class Rclone implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("cloud/rclone", "common");
  private static final Pattern REMOTE =
      Pattern.compile(
          "(:?[\\w.@+ -]++)((?:,(?:[^:'\"]|'[^']*+'|\"[^\"]*+\")*+)?):(.*)", Pattern.DOTALL);
  private static final Pattern PARAMETER =
      Pattern.compile(",(\\w++)=(?:'([^']*+)'|\"([^\"]*+)\"|([^,]*+))");
  private static final int MAX_DEPTH = 8;
  private static final Set<String> OFFLINE_CONFIG =
      ToolTables.names("cloud/rclone", "offlineConfig");
  private static final Set<String> WITHOUT_LOGIN = ToolTables.names("cloud/rclone", "withoutLogin");

  private final DocumentNode entry;

  public Rclone(DocumentNode entry) {
    this.entry = entry;
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> words = options.operands();
    String command = ArgumentLists.first(words).chars();
    if (command.equals("config")) {
      configure(call, file(call, options), ArgumentLists.rest(words));
      return;
    }
    if (words.isEmpty() || options.has("--help") || isListed("offline", command)) {
      if (command.equals("version") && call.args().contains(PartialString.of("--check"))) {
        ProxySelection.GO.fetch(call, PartialString.of("downloads.rclone.org"), "--check");
      }
      return;
    }
    SubcommandArguments.reportHiddenOptions(call);
    if (isListed("elsewhere", command) || !words.get(0).isKnown()) {
      call.unresolved("this subcommand of rclone goes to servers that no remote names");
    }
    if (options.has("--password-command")) {
      call.opaque();
    }
    options
        .values("--http-proxy")
        .forEach(proxy -> ProxySelection.GO.contactProxy(call, proxy, "--http-proxy"));
    IniFile config = IniFile.read(call, file(call, options));
    for (PartialString operand : ArgumentLists.rest(words)) {
      if (command.equals("copyurl") && Url.isNetworkUrl(operand)) {
        ProxySelection.GO.fetch(call, operand);
      } else if (!Url.isNetworkUrl(operand)) {
        visit(call, config, operand, 0);
      }
    }
    // The value of an option that the table lacks may stand among the paths.
    for (PartialString target :
        command.matches("(copy|move)(to|url)?|(bi)?sync")
            ? ArgumentLists.after(2, words)
            : List.<PartialString>of()) {
      if (!target.contains(":")) {
        ObjectStoreDownloads.write(call, target, PartialString.EMPTY, true);
      }
    }
  }

  private boolean isListed(String key, String command) {
    return entry.get(key).texts().contains(command);
  }

  private static FileRef file(ToolCall call, ParsedOptions options) {
    PartialString path =
        SettingTexts.first(options.value("--config"), call.firstEnv("RCLONE_CONFIG"));
    if (path != null) {
      return call.file(path);
    }
    FileRef usual = call.configHome().resolve("rclone/rclone.conf");
    FileRef old = call.home().resolve(".rclone.conf");
    return !usual.exists() && old.exists() ? old : usual;
  }

  private static void configure(ToolCall call, FileRef file, List<PartialString> words) {
    String action = ArgumentLists.first(words).chars();
    if (OFFLINE_CONFIG.contains(action)) {
      return;
    }
    List<PartialString> rest = ArgumentLists.after(3, words);
    boolean plain =
        action.equals("create")
            && words.size() > 2
            && WITHOUT_LOGIN.contains(words.get(2).chars())
            && rest.stream().allMatch(pair -> pair.contains("="));
    if (!plain) {
      call.unresolved("rclone config may sign in to a service");
      file.write(PartialString.unknown("what rclone config writes"));
      return;
    }
    call.successConfirmsWrites();
    IniFile.set(file, words.get(1).chars(), "type", words.get(2));
    for (PartialString pair : rest) {
      String key = pair.chars().substring(0, pair.indexOf('='));
      if (!key.matches(".*(key|pass|token).*")) {
        IniFile.set(file, words.get(1).chars(), key, pair.substring(key.length() + 1));
      }
    }
  }

  /** Reports the server of a path, if it is on a remote. */
  private void visit(ToolCall call, IniFile config, PartialString path, int depth) {
    call.step();
    Matcher match = REMOTE.matcher(path.chars());
    if (!match.matches()) {
      if (!path.isKnown() && !path.knownPrefix().contains("/")) {
        call.unresolved(path.explain("the remote"));
      }
      return;
    }
    Map<String, PartialString> parameters = new HashMap<>();
    Matcher parameter = PARAMETER.matcher(match.group(2));
    while (parameter.find()) {
      String value =
          StringUtils.firstNonEmpty(parameter.group(2), parameter.group(3), parameter.group(4));
      parameters.put(parameter.group(1), path.derive(Objects.requireNonNullElse(value, "")));
    }
    RcloneRemote remote = new RcloneRemote(call, match.group(1), parameters, config);
    PartialString inside = path.derive(match.group(3));
    if (depth > MAX_DEPTH) {
      call.unresolved("the remotes of rclone refer to each other");
      return;
    }
    for (PartialString wrapped : remote.wrapped(inside)) {
      visit(call, config, wrapped, depth + 1);
    }
    remote.report(inside, entry.get("backends"));
  }
}
