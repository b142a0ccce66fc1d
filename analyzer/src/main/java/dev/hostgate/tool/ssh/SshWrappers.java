package dev.hostgate.tool.ssh;

import com.google.common.collect.Iterables;
import dev.hostgate.net.Ports;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The programs that build a command line for ssh, or that start a command with its agent or
 * password.
 */
public final class SshWrappers implements ToolModel {
  private static final OptionTable COPY_ID = ToolTables.options("ssh/ssh", "copyId");
  private static final OptionTable AUTOSSH = ToolTables.options("ssh/ssh", "autossh");
  private static final OptionTable SSHFS = ToolTables.options("ssh/ssh", "sshfs");
  private static final OptionTable MOSH = ToolTables.options("ssh/ssh", "mosh");
  private static final OptionTable SSHPASS = ToolTables.options("ssh/ssh", "sshpass");
  private static final OptionTable AGENT = ToolTables.options("ssh/ssh", "agent");

  @Override
  public void analyse(ToolCall call) {
    switch (call.program()) {
      case "ssh-copy-id" -> copyId(call, COPY_ID.parse(call, call.args()));
      case "autossh" -> autossh(call);
      case "sshfs" -> sshfs(call, SSHFS.parse(call, call.args()));
      case "mosh" -> mosh(call, MOSH.parse(call, call.args()));
      case "sshpass" -> wrap(call, SSHPASS.parse(call, call.args()));
      default -> wrap(call, AGENT.parse(call, call.args()));
    }
  }

  /** Adds the named options to {@code command}, in their order and with their values. */
  static void copyOptions(ParsedOptions options, Set<String> names, List<PartialString> command) {
    for (ParsedOptions.Item item : options.items()) {
      if (item.value() != null && names.contains(item.name())) {
        command.addAll(List.of(PartialString.of(item.name()), item.value()));
      }
    }
  }

  private static void wrap(ToolCall call, ParsedOptions options) {
    if (!options.operands().isEmpty()) {
      call.launch(options.operands()).exec();
    }
  }

  /** The key after {@code -i} is optional, so it is parsed as an operand before the last. */
  private static void copyId(ToolCall call, ParsedOptions options) {
    PartialString destination = Iterables.getLast(options.operands(), null);
    if (destination != null
        && !options.has("-h")
        && (!destination.contains("/") || destination.startsWith("ssh://"))) {
      List<PartialString> command = PartialString.listOf("ssh");
      copyOptions(options, Set.of("-p", "-o", "-F"), command);
      SshTarget.ofDestination(destination).connect(call, command);
    }
  }

  /** autossh takes {@code -M port} for itself, before or after the destination. */
  private static void autossh(ToolCall call) {
    List<PartialString> argv = new ArrayList<>();
    argv.add(Objects.requireNonNullElse(call.firstEnv("AUTOSSH_PATH"), PartialString.of("ssh")));
    List<PartialString> rest = call.args();
    for (int round = 0; round < 2 && !rest.isEmpty(); round++) {
      ParsedOptions options = AUTOSSH.parse(call, rest);
      for (ParsedOptions.Item item : options.items()) {
        if (!item.name().equals(ParsedOptions.OPERAND) && !item.name().equals("-M")) {
          argv.add(PartialString.of(item.name()));
          argv.addAll(item.value() == null ? List.of() : List.of(item.value()));
        }
      }
      rest = options.operands();
      if (!rest.isEmpty()) {
        argv.add(rest.get(0));
        rest = rest.subList(1, rest.size());
      }
    }
    call.launch(argv).delegate();
  }

  private static void sshfs(ToolCall call, ParsedOptions options) {
    PartialString source = Iterables.getFirst(options.operands(), null);
    if (source == null || options.has("-h", "-V")) {
      return;
    }
    SshTarget remote =
        Objects.requireNonNullElse(SshTarget.ofRemotePath(source), SshTarget.ofDestination(source));
    List<PartialString> command = PartialString.listOf("ssh");
    List<PartialString> passed = PartialString.listOf("-oClearAllForwardings=yes");
    copyOptions(options, Set.of("-p", "-F"), passed);
    for (PartialString option : PartialString.join(",", options.values("-o")).split(',')) {
      SshSettings.SshConfigLine line = SshSettings.SshConfigLine.parse(option);
      if (line.keyword().equals("ssh_command")) {
        command = WordSplitter.SIMPLE.split(line.rest());
      } else if (line.keyword().equals("directport")) {
        call.contact(remote.host(), Ports.parse(line.rest().chars()), "directport");
        return;
      } else if (!option.isKnown() && line.rest().isEmpty()) {
        call.unresolved(option.explain("the option after -o"));
      } else if (new SshSettings().wouldChange(line.keyword())) {
        passed.addAll(List.of(PartialString.of("-o"), option));
      }
    }
    command.addAll(passed);
    remote.connect(call, command);
  }

  /** The session then moves to a UDP port on the same host. */
  private static void mosh(ToolCall call, ParsedOptions options) {
    PartialString destination = Iterables.getFirst(options.operands(), null);
    if (destination != null && !options.has("--help", "--version", "--local")) {
      PartialString ssh = options.value("--ssh");
      List<PartialString> command =
          ssh == null || ssh.chars().isBlank()
              ? PartialString.listOf("ssh")
              : WordSplitter.SIMPLE.split(ssh);
      SshTarget.ofDestination(destination).connect(call, command);
    }
  }
}
