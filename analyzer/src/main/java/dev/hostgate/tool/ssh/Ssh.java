package dev.hostgate.tool.ssh;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.function.Predicate;

/** The OpenSSH client. The remote command runs on the other machine, and is not analysed. */
public final class Ssh implements ToolModel {
  static final OptionTable OPTIONS = ToolTables.options("ssh/ssh", "ssh");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions before = OPTIONS.parse(call, call.args());
    List<PartialString> operands = before.operands();
    if (operands.isEmpty()) {
      return;
    }
    // ssh goes on reading options after the destination, up to the first word of the command.
    ParsedOptions after =
        OPTIONS.parse(
            call, before.afterDashes() == null ? operands.subList(1, operands.size()) : List.of());
    Predicate<String> given = name -> before.has(name) || after.has(name);
    if (given.test("-V") || given.test("-Q") || given.test("--help") || given.test("--version")) {
      return;
    }
    SshTarget target = SshTarget.ofDestination(operands.get(0));
    SshSettings settings = new SshSettings();
    apply(call, before, settings);
    settings.set("user", target.user());
    settings.set("port", target.port());
    apply(call, after, settings);

    PartialString file = after.has("-F") ? after.value("-F") : before.value("-F");
    new SshConfig(call, settings, target.host(), file).read();
    // -G prints the settings, and -O talks to a running master over its Unix socket.
    if (!given.test("-G") && !given.test("-O")) {
      new SshConnection(call, file).report(target.host(), settings);
    }
  }

  private static void apply(ToolCall call, ParsedOptions options, SshSettings settings) {
    for (ParsedOptions.Item item : options.items()) {
      PartialString value = item.value();
      if (value == null) {
        continue;
      }
      switch (item.name()) {
        case "-p" -> settings.set("port", value);
        case "-l" -> settings.set("user", value);
        case "-P" -> settings.set("tag", value);
        case "-J" -> settings.set("proxyjump", value.from("-J"));
        case "-L" -> settings.set("localforward", value.from("-L"));
        case "-W" -> settings.set("localforward", PartialString.of("-:").plus(value).from("-W"));
        case "-R" -> settings.set("remoteforward", value.from("-R"));
        case "-o" -> applyLine(call, value.from("-o"), settings);
        default -> {}
      }
    }
  }

  private static void applyLine(ToolCall call, PartialString text, SshSettings settings) {
    SshSettings.SshConfigLine line = SshSettings.SshConfigLine.parse(text);
    if (Hole.indexIn(line.keyword()) >= 0) {
      call.unresolved(text.explain("the setting after -o"));
    } else if (settings.accepts(line.keyword())) {
      settings.apply(line);
    } else {
      call.unresolved("the setting after -o is not one that hostgate knows");
    }
  }
}
