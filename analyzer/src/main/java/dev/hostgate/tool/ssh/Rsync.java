package dev.hostgate.tool.ssh;

import com.google.common.collect.Lists;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** rsync: local, over a remote shell ({@code host:path}), or to a daemon ({@code host::module}). */
public final class Rsync implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("ssh/rsync", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> paths = options.operands();
    boolean remote = paths.stream().anyMatch(path -> remote(path) != null);
    // To lint, a path is local unless the script shows a colon or a remote shell.
    boolean suspect = call.knowsMachine() || options.has("--rsh");
    if (remote || (suspect && call.args().stream().anyMatch(PartialString::maySplit))) {
      options.reportDoubts(call);
    }
    if (paths.isEmpty() || options.has("--help", "--version", "--daemon", "--server")) {
      return;
    }
    PartialString target = paths.get(paths.size() - 1);
    boolean writes =
        paths.size() > 1 && remote(target) == null && !options.has("-n", "--list-only");
    for (PartialString path : paths) {
      SshTarget source = remote(path);
      if (source != null) {
        connect(
            call, options, source, path.startsWith("rsync://") || source.path().startsWith(":"));
        if (writes) {
          CopiedFiles.download(call, source.path(), target, options.has("-a", "-r"));
        }
      } else if (!remote && suspect && SshTarget.mayBeRemote(path)) {
        // rsync talks to one host at most, so a known one settles the matter.
        call.unresolved(path.explain("an operand"));
      }
    }
    if (writes && !remote) {
      CopiedFiles.local(
          call, Lists.transform(paths, path -> path.endsWith("/") ? path.plus(".") : path));
    }
  }

  private static @Nullable SshTarget remote(PartialString path) {
    return path.startsWith("rsync://") ? SshTarget.ofUrl(path) : SshTarget.ofRemotePath(path);
  }

  private static void connect(
      ToolCall call, ParsedOptions options, SshTarget remote, boolean daemon) {
    PartialString shell = options.value("--rsh");
    if (daemon && shell == null) {
      connectToDaemon(call, options, remote);
      return;
    }
    shell = shell != null ? shell.from("--rsh") : call.firstEnv("RSYNC_RSH");
    List<PartialString> command = shell == null ? List.of() : WordSplitter.SIMPLE.split(shell);
    new SshTarget(remote.user(), remote.host(), PartialString.EMPTY, remote.path())
        .connect(call, command.isEmpty() ? PartialString.listOf("ssh") : command);
  }

  private static void connectToDaemon(ToolCall call, ParsedOptions options, SshTarget remote) {
    PartialString port = remote.port().isEmpty() ? options.value("--port") : remote.port();
    call.contact(remote.host(), HostPort.portOr(port, Ports.ofScheme("rsync")));
    PartialString program = call.firstEnv("RSYNC_CONNECT_PROG");
    PartialString proxy = call.firstEnv("RSYNC_PROXY");
    if (program != null) {
      call.shell(SshTokens.expand(program, Map.of('H', remote.host())))
          .via("$RSYNC_CONNECT_PROG")
          .run();
    } else if (proxy != null) {
      call.contact(Url.parse(proxy, ""), "proxy");
    }
  }
}
