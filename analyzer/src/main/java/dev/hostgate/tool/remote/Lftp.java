package dev.hostgate.tool.remote;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.InteractiveCommands;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** lftp: its site, and the commands in {@code -e}, {@code -c}, scripts and its rc files. */
public final class Lftp implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("remote/lftp", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call, call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    List<PartialString> lines = new ArrayList<>();
    if (!options.has("--norc")) {
      for (FileRef rc :
          List.of(
              call.home().resolve(".lftprc"),
              call.home().resolve(".lftp/rc"),
              call.configHome().resolve("lftp/rc"))) {
        lines.addAll(InputFiles.config(call, rc));
      }
    }
    for (PartialString script :
        Iterables.concat(options.values("--rcfile"), options.values("-f"))) {
      lines.addAll(InputFiles.list(call, call.file(script)));
    }
    lines.addAll(options.values("-e"));
    if (options.has("-c")) {
      // Everything after -c is commands.
      lines.add(
          PartialString.join(";", options.values("-c"))
              .plus(" ")
              .plus(PartialString.join(" ", options.operands())));
    } else {
      open(call, options);
      lines.addAll(
          options.operands().isEmpty() && !options.has("-e", "-f")
              ? InteractiveCommands.decidingCommands(call)
              : InteractiveCommands.commands(call, call.stdin()));
    }
    for (PartialString line : lines) {
      for (String command : Splitter.on(CharMatcher.anyOf(";&\n")).split(line.chars())) {
        execute(call, line.derive(command).strip());
      }
    }
  }

  private static void execute(ToolCall call, PartialString command) {
    call.step();
    InteractiveCommands.runShellEscape(call, command);
    List<PartialString> words = WordSplitter.SIMPLE.split(command);
    if (words.isEmpty() || command.startsWith("#") || command.startsWith("!")) {
      return;
    }
    PartialString verb = words.get(0);
    List<PartialString> rest = words.subList(1, words.size());
    if (!verb.isKnown()) {
      call.unresolved(verb.explain("a command"));
    } else if (verb.is("source") || verb.is("torrent") || verb.is("alias")) {
      call.unresolved("lftp's " + verb + " command is not followed");
    } else if (InteractiveCommands.isOpen(words) || verb.is("connect") || verb.is("lftp")) {
      open(call, OPTIONS.parse(call, rest));
    } else if (verb.is("set") && rest.size() > 1 && rest.get(0).contains("proxy")) {
      call.contact(Url.parse(rest.get(1), "http"), "proxy");
    } else if (!verb.is("echo") && !verb.is("set")) {
      rest.stream().filter(Url::isNetworkUrl).forEach(url -> contact(call, url, null));
    }
  }

  private static void open(ToolCall call, ParsedOptions options) {
    if (!options.operands().isEmpty()) {
      contact(call, options.operands().get(0), options.value("-p"));
    }
  }

  private static void contact(ToolCall call, PartialString site, @Nullable PartialString port) {
    Url url = Url.parse(site, "ftp");
    if (port != null) {
      url = new Url(url.scheme(), url.userInfo(), url.host(), port, url.rest());
    }
    if (url.scheme().equals("sftp") || url.scheme().equals("fish")) {
      PartialString destination =
          PartialString.of("ssh://").plus(url.host()).plus(":").plus(url.writtenPort());
      call.launch(List.of(PartialString.of("ssh"), destination)).delegate();
    } else {
      ProxySelection.WGET.fetch(call, url);
    }
  }
}
