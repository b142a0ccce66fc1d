package dev.hostgate.tool.ssh;

import com.google.common.collect.Lists;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.QuotedWords;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** rsync: local, over a remote shell ({@code host:path}), or to a daemon ({@code host::module}). */
public final class Rsync implements ToolModel {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          --verbose|-v --info= --debug= --stderr= --quiet|-q --checksum|-c --archive|-a
          --recursive|-r --inc-recursive|--i-r --relative|-R --backup|-b --backup-dir= --suffix=
          --update|-u --inplace --append --append-verify --dirs|-d --old-dirs --old-d --mkpath
          --links|-l --copy-links|-L --copy-unsafe-links --safe-links --insecure-links
          --confine-root= --munge-links --copy-dirlinks|-k --keep-dirlinks|-K --hard-links|-H
          --perms|-p --executability|-E --chmod= --acls|-A --xattrs|-X --owner|-o --group|-g
          --devices --copy-devices --write-devices --specials --drop-D --times|-t --atimes|-U
          --open-noatime --crtimes|-N --omit-dir-times|-O --omit-link-times|-J --super --fake-super
          --sparse|-S --preallocate --dry-run|-n --whole-file|-W --checksum-choice=
          --one-file-system|-x --block-size|-B= --rsh|-e= --rsync-path= --existing
          --ignore-non-existing --ignore-existing --remove-source-files --del --delete
          --delete-before --delete-during --delete-delay --delete-after --delete-excluded
          --ignore-missing-args --delete-missing-args --ignore-errors --force --max-delete=
          --max-size= --min-size= --max-alloc= --partial --partial-dir= --delay-updates
          --prune-empty-dirs|-m --numeric-ids --usermap= --groupmap= --chown= --timeout=
          --contimeout= --ignore-times|-I --size-only --modify-window|-@= --temp-dir|-T= --fuzzy|-y
          --compare-dest= --copy-dest= --link-dest= --compress|-z --compress-choice=
          --compress-level= --compress-threads= --skip-compress= --cvs-exclude|-C --filter|-f=
          --exclude= --exclude-from= --include= --include-from= --files-from= --from0|-0 --old-args
          --secluded-args|-s --trust-sender --copy-as= --address= --port= --sockopts= --blocking-io
          --outbuf= --stats --8-bit-output|-8 --human-readable|-h --progress --itemize-changes|-i
          --remote-option|-M= --out-format= --log-file= --log-file-format= --password-file=
          --early-input= --list-only --bwlimit= --stop-after= --stop-at= --fsync --write-batch=
          --only-write-batch= --read-batch= --protocol= --iconv= --checksum-seed= --ipv4|-4
          --ipv6|-6 --version|-V -D -F -P --help --motd --implied-dirs --protect-args
          --old-compress --new-compress --msgs2stderr --qsort --daemon --config= --dparam= --detach
          --server --sender --cc= --zc= --zl= --zt= --log-format= --time-limit=
          --extended-attributes --cache --noatime --no-v --no-r --no-d --no-l --no-L --no-H --no-p
          --no-A --no-X --no-o --no-g --no-D --no-t --no-U --no-N --no-O --no-J --no-R --no-S
          --no-W --no-x --no-y --no-z --no-c --no-i --no-h --no-m --no-s --no-8
          --remove-sent-files
          """,
          Style.NEGATION,
          Style.SHORT_EQUALS);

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
    List<PartialString> command = shell == null ? List.of() : QuotedWords.split(shell);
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
