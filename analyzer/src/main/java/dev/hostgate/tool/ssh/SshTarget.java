package dev.hostgate.tool.ssh;

import dev.hostgate.net.HostPort;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one of the ssh family is told to go. Each part but the host may be empty.
 *
 * @param host without brackets
 */
record SshTarget(PartialString user, PartialString host, PartialString port, PartialString path) {
  /** Reads {@code [user@]host} or an {@code ssh://} URL. */
  static SshTarget ofDestination(PartialString text) {
    return text.startsWith("ssh://")
        ? ofUrl(text)
        : of(text, PartialString.EMPTY, PartialString.EMPTY);
  }

  /** Reads a hop of ProxyJump, which may have a port. */
  static SshTarget ofJump(PartialString text) {
    return ofUrl(text.startsWith("ssh://") ? text : PartialString.of("ssh://").plus(text));
  }

  static SshTarget ofUrl(PartialString text) {
    Url url = Url.parse(text, "ssh");
    PartialString host = url.doubt() == null ? url.host() : PartialString.unknown(text.source());
    return new SshTarget(url.userInfo(), withoutBrackets(host), url.writtenPort(), url.rest());
  }

  /** Reads {@code [user@]host:path}; null for a local path, which has a slash before any colon. */
  static @Nullable SshTarget ofRemotePath(PartialString text) {
    List<PartialString> fields = HostPort.fields(text);
    PartialString first = fields.get(0);
    if (fields.size() == 1 || first.isEmpty() || first.contains("/")) {
      return null;
    }
    return of(first, PartialString.EMPTY, text.substring(first.length() + 1));
  }

  /**
   * Tells whether a hole could turn what looks like a local path into a remote one. A number could
   * not, and nor does a word inside a file's name, as in {@code backup-$(date +%F).tar}.
   */
  static boolean mayBeRemote(PartialString path) {
    if (path.isKnown()) {
      return false;
    }
    PartialString first = path.split('/').get(0);
    return first.indexOf(Hole.ANY.mark()) >= 0
        || first.maySplit()
        || first.indexOf(Hole.WORD.mark()) == 0;
  }

  private static SshTarget of(PartialString userAndHost, PartialString port, PartialString path) {
    int at = userAndHost.chars().lastIndexOf('@');
    PartialString user = userAndHost.substring(0, Math.max(at, 0));
    return new SshTarget(user, withoutBrackets(userAndHost.substring(at + 1)), port, path);
  }

  private static PartialString withoutBrackets(PartialString host) {
    return host.startsWith("[") && host.endsWith("]") ? host.substring(1, host.length() - 1) : host;
  }

  /** Starts ssh, or the program that stands in for it, with its options in {@code command}. */
  void connect(ToolCall call, List<PartialString> command) {
    List<PartialString> argv = new ArrayList<>(command);
    if (!port.isEmpty()) {
      argv.addAll(List.of(PartialString.of("-p"), port));
    }
    if (!user.isEmpty()) {
      argv.addAll(List.of(PartialString.of("-l"), user));
    }
    argv.add(host);
    call.launch(argv).delegate();
    String program = command.get(0).chars();
    if (ToolCatalog.find(program.substring(program.lastIndexOf('/') + 1)) == null) {
      call.contact(host, null, "the host given to the remote shell");
    }
  }
}
