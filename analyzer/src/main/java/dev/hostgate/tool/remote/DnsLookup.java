package dev.hostgate.tool.remote;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.InteractiveCommands;
import dev.hostgate.tool.support.IrregularArguments;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** dig, host, nslookup and getent. A name that is looked up is a host with no port. */
public final class DnsLookup implements ToolModel {
  private static final int PORT = 53;
  private static final OptionTable DIG = ToolTables.options("remote/dns", "dig");
  private static final OptionTable HOST = ToolTables.options("remote/dns", "host");
  private static final OptionTable GETENT = ToolTables.options("remote/dns", "getent");
  private static final Set<String> TYPES_AND_CLASSES =
      ToolTables.names("remote/dns", "typesAndClasses");
  private static final Pattern NUMBERED = Pattern.compile("(type|class|ixfr=)\\d+");

  @Override
  public void analyse(ToolCall call) {
    switch (call.program()) {
      case "host" -> host(call, HOST.parse(call, call.args()));
      case "nslookup" -> nslookup(call);
      case "getent" -> getent(call);
      default -> dig(call);
    }
  }

  private static void dig(ToolCall call) {
    ParsedOptions given = DIG.parse(call.args());
    if (given.has("-h", "-v")) {
      return;
    }
    List<PartialString> args = new ArrayList<>();
    if (!given.has("-r")) {
      InputFiles.config(call, call.home().resolve(".digrc"))
          .forEach(line -> args.addAll(WordSplitter.SIMPLE.split(line)));
    }
    args.addAll(call.args());
    query(call, DIG.parse(call, args));
    for (PartialString batch : given.values("-f")) {
      for (PartialString line : InputFiles.list(call, InputFiles.named(call, batch))) {
        if (!line.startsWith("#") && !line.startsWith(";")) {
          query(call, DIG.parse(call, WordSplitter.SIMPLE.split(line)));
        }
      }
    }
  }

  private static void query(ToolCall call, ParsedOptions options) {
    List<PartialString> servers = new ArrayList<>();
    int port = PORT;
    for (PartialString word : options.operands()) {
      String lower = Ascii.toLowerCase(word.chars());
      if (word.startsWith("@")) {
        servers.add(word.substring(1));
      } else if (lower.equals("+tls") || lower.equals("+quic")) {
        port = 853;
      } else if (lower.startsWith("+http")) {
        port = lower.startsWith("+https") ? 443 : 80;
      } else if (lower.startsWith("+tra") || lower.startsWith("+nss")) {
        call.unresolved("with +trace or +nssearch, the answers name the servers to ask next");
      } else if (!word.startsWith("+")
          && !TYPES_AND_CLASSES.contains(lower)
          && !NUMBERED.matcher(lower).matches()) {
        lookUp(call, word);
      }
    }
    Iterables.concat(options.values("-q"), options.values("-x"))
        .forEach(name -> lookUp(call, name));
    for (PartialString server : servers) {
      call.contact(server, HostPort.portOr(options.value("-p"), port), "name server");
    }
  }

  private static void host(ToolCall call, ParsedOptions options) {
    if (options.has("-C")) {
      call.unresolved("with -C, the answers name the servers to ask next");
    }
    if (!options.has("-V")) {
      ask(call, options.operands(), HostPort.portOr(options.value("-p"), PORT));
    }
  }

  private static void nslookup(ToolCall call) {
    List<PartialString> operands = new ArrayList<>();
    Integer port = PORT;
    IrregularArguments.reportSplitting(call);
    for (PartialString arg : call.args()) {
      if (arg.startsWith("-po")) {
        port = Ports.parse(StringUtils.substringAfter(arg.chars(), '='));
      } else if (arg.startsWith("-ver")) {
        return;
      } else if (!arg.startsWith("-") || arg.is("-")) {
        operands.add(arg.is("-") ? PartialString.EMPTY : arg);
      }
    }
    ask(call, operands, port);
    if (operands.isEmpty() || operands.get(0).isEmpty()) {
      for (PartialString line : InteractiveCommands.decidingCommands(call)) {
        List<PartialString> words = WordSplitter.SIMPLE.split(line);
        if (line.startsWith("server ") || line.startsWith("lserver ")) {
          ask(call, List.of(PartialString.EMPTY, words.get(1)), port);
        } else if (!line.startsWith("set ") && !line.is("exit")) {
          ask(call, words, port);
        }
      }
    }
  }

  /** Reports {@code name [server]}. */
  private static void ask(ToolCall call, List<PartialString> operands, @Nullable Integer port) {
    if (!operands.isEmpty()) {
      lookUp(call, operands.get(0));
    }
    if (operands.size() > 1) {
      call.contact(operands.get(1), port, "name server");
    }
  }

  private static void getent(ToolCall call) {
    ParsedOptions options = GETENT.parse(call.args());
    List<PartialString> operands = options.operands();
    PartialString service = options.value("-s");
    if (operands.isEmpty() || (service != null && service.is("files"))) {
      return;
    }
    PartialString database = operands.get(0);
    if (!database.isKnown()) {
      call.unresolved(database.explain("the database"));
    } else if (database.is("hosts") || database.startsWith("ahosts")) {
      operands.subList(1, operands.size()).forEach(name -> lookUp(call, name));
    }
  }

  private static void lookUp(ToolCall call, PartialString name) {
    call.contact(name.startsWith("*.") ? name.substring(2) : name, null, "looked up");
  }
}
