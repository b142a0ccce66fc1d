package dev.hostgate.tool.remote;

import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.IrregularArguments;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** nmap. Its targets are hosts with no port, unless {@code -p} lists a few. */
public final class Nmap implements ToolModel {
  private static final Pattern OCTET_RANGE = Pattern.compile("[-\\d.,*]*");
  private static final Set<String> WITH_VALUE = ToolTables.names("remote/nmap", "withValue");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> targets = new ArrayList<>();
    PartialString ports = PartialString.EMPTY;
    IrregularArguments.reportSplitting(call);
    Deque<PartialString> args = new ArrayDeque<>(call.args());
    while (!args.isEmpty()) {
      PartialString arg = args.pop();
      String name = StringUtils.stripStart(StringUtils.substringBefore(arg.chars(), '='), "-");
      if (!arg.startsWith("-")) {
        targets.add(arg);
      } else if (name.equals("h")
          || name.equals("help")
          || name.equals("V")
          || name.equals("version")) {
        return;
      } else if (WITH_VALUE.contains(name)) {
        PartialString value =
            arg.contains("=") || args.isEmpty() ? arg.substring(arg.indexOf('=') + 1) : args.pop();
        ports = name.equals("p") ? value : ports;
        option(call, name, value, targets);
      } else if (arg.startsWith("-p")) {
        ports = arg.substring(2);
      }
    }
    for (PartialString target : targets) {
      if (target.contains("/")
          || (OCTET_RANGE.matcher(target.chars()).matches()
              && !HostNames.isAddress(target.chars()))) {
        call.unresolved("a target is a range of addresses");
      } else {
        for (PartialString port : ports.split(',')) {
          call.step();
          call.contact(target, Ports.parse(port.chars()));
        }
      }
    }
  }

  private static void option(
      ToolCall call, String name, PartialString value, List<PartialString> targets) {

    switch (name) {
      case "iL" -> {
        for (PartialString line : InputFiles.list(call, InputFiles.named(call, value))) {
          targets.addAll(WordSplitter.SIMPLE.split(line.split('#').get(0)));
        }
      }
      case "iR", "resume" -> call.unresolved("with -iR or --resume, the targets are not given");
      case "dns-servers" ->
          value.split(',').forEach(each -> call.contact(each, Ports.parse("domain")));
      case "proxies", "proxy", "b", "sI" ->
          value.split(',').forEach(each -> call.contact(Url.parse(each, ""), "relay"));
      case "script" -> call.opaque();
      default -> {}
    }
  }
}
