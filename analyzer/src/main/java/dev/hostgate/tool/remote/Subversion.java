package dev.hostgate.tool.remote;

import com.google.common.collect.Iterables;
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
import java.util.Objects;
import java.util.Set;

/** svn. A working copy keeps its repository's URL in a database, which is not read. */
public final class Subversion implements ToolModel {
  private static final LenientOptions OPTIONS =
      new LenientOptions(ToolTables.options("remote/subversion", "common"));
  private static final Set<String> LOCAL = ToolTables.names("remote/subversion", "local");
  private static final Set<String> ALWAYS_OFFLINE =
      ToolTables.names("remote/subversion", "alwaysOffline");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = options.operands();
    if (operands.isEmpty() || options.has("--help", "--version")) {
      return;
    }
    String subcommand = operands.get(0).chars();
    if (ALWAYS_OFFLINE.contains(subcommand) && !options.has("--revprop")) {
      return;
    }
    List<PartialString> urls = new ArrayList<>(operands);
    urls.addAll(options.values("--old"));
    urls.addAll(options.values("--new"));
    urls.removeIf(operand -> Url.schemeOf(operand) == null);
    urls.forEach(url -> contact(call, url));
    boolean relative = operands.stream().anyMatch(operand -> operand.startsWith("^/"));
    if (!urls.isEmpty()) {
      options.reportDoubts(call);
      contactProxies(call, options);
    } else if (relative
        || !LOCAL.contains(subcommand)
        || options.has("-u", "-r", "-c", "--revprop")) {
      call.unresolved("the repository is named in the working copy's database");
    }
  }

  private static void contact(ToolCall call, PartialString text) {
    Url url = Url.parse(text, "svn");
    if (url.scheme().equals("svn+ssh")) {
      List<PartialString> argv =
          WordSplitter.SIMPLE.split(
              Objects.requireNonNullElse(call.firstEnv("SVN_SSH"), PartialString.of("ssh")));
      argv.add(text.substring("svn+".length(), text.length() - url.rest().length()));
      call.launch(argv).delegate();
    } else {
      call.contact(url);
    }
  }

  /** Reports the proxy of every group of servers. */
  private static void contactProxies(ToolCall call, ParsedOptions options) {
    PartialString folder = options.value("--config-dir");
    FileRef file =
        (folder == null ? call.home().resolve(".subversion") : call.file(folder))
            .resolve("servers");
    for (PartialString line :
        Iterables.concat(InputFiles.config(call, file), options.values("--config-option"))) {
      if (line.contains("http-proxy-host")) {
        call.contact(line.substring(line.indexOf('=') + 1).strip(), null, "proxy");
      }
    }
  }
}
