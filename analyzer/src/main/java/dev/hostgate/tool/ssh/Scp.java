package dev.hostgate.tool.ssh;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.hostgate.tool.api.FileRef;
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
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** scp and sftp, which start ssh for each remote operand. */
public final class Scp implements ToolModel {
  private static final OptionTable SCP = ToolTables.options("ssh/scp", "scp");
  private static final OptionTable SFTP = ToolTables.options("ssh/scp", "sftp");

  @Override
  public void analyse(ToolCall call) {
    if (call.program().equals("sftp")) {
      sftp(call, SFTP.parse(call, call.args()));
    } else {
      scp(call, SCP.parse(call, call.args()));
    }
  }

  private static void scp(ToolCall call, ParsedOptions options) {
    List<PartialString> paths = options.operands();
    IrregularArguments.reportSplitting(call);
    if (paths.size() < 2) {
      return;
    }
    PartialString target = paths.get(paths.size() - 1);
    boolean downloads = remote(target) == null;
    boolean local = true;
    for (PartialString path : paths) {
      SshTarget remote = remote(path);
      if (remote != null) {
        local = false;
        connect(call, options, remote);
        if (downloads) {
          CopiedFiles.download(call, remote.path(), target, options.has("-r"));
        }
      } else if (SshTarget.mayBeRemote(path) && !path.maySplit()) {
        call.unresolved(path.explain("an operand"));
      }
    }
    if (local) {
      CopiedFiles.local(call, paths);
    }
  }

  private static @Nullable SshTarget remote(PartialString path) {
    return path.startsWith("scp://") || path.startsWith("sftp://")
        ? SshTarget.ofUrl(path)
        : SshTarget.ofRemotePath(path);
  }

  private static void sftp(ToolCall call, ParsedOptions options) {
    PartialString destination = Iterables.getFirst(options.operands(), null);
    if (destination != null) {
      SshTarget remote = remote(destination);
      connect(call, options, remote == null ? SshTarget.ofDestination(destination) : remote);
    } else if (options.has("-D")) {
      connect(call, options, SshTarget.ofDestination(PartialString.EMPTY));
    } else {
      return;
    }
    PartialString batch = options.value("-b");
    FileRef file = batch == null ? call.stdin() : InputFiles.named(call, batch);
    for (PartialString line : InteractiveCommands.commands(call, file)) {
      InteractiveCommands.runShellEscape(
          call, line.derive(CharMatcher.anyOf("-@ ").trimLeadingFrom(line.chars())));
    }
  }

  private static void connect(ToolCall call, ParsedOptions options, SshTarget remote) {
    PartialString server = options.value("-D");
    if (server != null) {
      call.launch(WordSplitter.SIMPLE.split(server)).via("-D").run();
      return;
    }
    List<PartialString> command = new ArrayList<>();
    command.add(Objects.requireNonNullElse(options.value("-S"), PartialString.of("ssh")));
    command.add(PartialString.of("-oClearAllForwardings=yes"));
    command.add(PartialString.of("-oPermitLocalCommand=no"));
    SshWrappers.copyOptions(options, Set.of("-F", "-J", "-o"), command);
    PartialString port = remote.port().isEmpty() ? options.value("-P") : remote.port();
    new SshTarget(
            remote.user(), remote.host(), port == null ? PartialString.EMPTY : port, remote.path())
        .connect(call, command);
  }
}
