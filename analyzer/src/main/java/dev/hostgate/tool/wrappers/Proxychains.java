package dev.hostgate.tool.wrappers;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** proxychains: runs a command through the proxies in the first configuration file that exists. */
public final class Proxychains implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/proxychains", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> command = WrappedCommand.find(call, OPTIONS, options, 0);
    if (command.isEmpty() || options.has("--help")) {
      return;
    }
    PartialString named =
        options.has("-f") ? options.value("-f") : call.firstEnv("PROXYCHAINS_CONF_FILE");
    List<FileRef> files = new ArrayList<>();
    if (named != null) {
      files.add(call.file(named));
    }
    files.add(call.file("proxychains.conf"));
    files.add(call.home().resolve(".proxychains/proxychains.conf"));
    files.add(call.file("/etc/proxychains.conf"));
    files.add(call.file("/etc/proxychains4.conf"));
    files.stream()
        .filter(FileRef::exists)
        .findFirst()
        .ifPresent(file -> contactProxies(call, file));
    call.launch(command).exec();
  }

  private static void contactProxies(ToolCall call, FileRef file) {
    boolean inList = false;
    int number = 0;
    for (String line : Splitter.on('\n').split(Objects.requireNonNullElse(file.readConfig(), ""))) {
      number++;
      List<String> words =
          Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(line);
      if (words.isEmpty() || words.get(0).startsWith("#")) {
        continue;
      }
      if (inList && words.get(0).contains("://")) {
        call.contact(
            Url.parse(PartialString.of(words.get(0)), "socks5"), "proxy in " + file.at(number));
      } else if (inList && words.size() >= 3) {
        call.contact(
            PartialString.of(words.get(1)),
            Ports.parse(words.get(2)),
            "proxy in " + file.at(number));
      }
      inList |= words.get(0).equals("[ProxyList]");
    }
  }
}
