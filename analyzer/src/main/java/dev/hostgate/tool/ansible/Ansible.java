package dev.hostgate.tool.ansible;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import java.util.Map;

/** {@code ansible} and {@code ansible-playbook}: the machines that they log in to. */
public final class Ansible implements ToolModel {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -i|--inventory|--inventory-file= -l|--limit= -e|--extra-vars= -c|--connection= -u|--user=
          -m|--module-name= -a|--args= -M|--module-path= -f|--forks= -t|--tags|--tree= --skip-tags=
          -T|--timeout= -B|--background= -P|--poll= --private-key|--key-file= --ssh-common-args=
          --ssh-extra-args= --sftp-extra-args= --scp-extra-args= --become-method= --become-user=
          --vault-id= --vault-password-file|--vault-pass-file= --start-at-task= --playbook-dir=
          --become-password-file|--become-pass-file= --connection-password-file|--conn-pass-file=
          --task-timeout= -b|--become -k|--ask-pass -K|--ask-become-pass -C|--check -D|--diff
          -J|--ask-vault-password|--ask-vault-pass -o|--one-line -v|--verbose --step --flush-cache
          --force-handlers -h|--help --version --syntax-check --list-hosts --list-tasks --list-tags
          """,
          Style.ABBREVIATIONS);

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.operands().isEmpty()
        || options.has(
            "--help",
            "--version",
            "--syntax-check",
            "--list-hosts",
            "--list-tasks",
            "--list-tags")) {
      return;
    }
    options.reportDoubts(call);
    call.opaque();
    AnsibleRun run = new AnsibleRun(call, options);
    if (call.program().equals("ansible")) {
      run.connect(options.operands().get(0), Map.of(), Map.of());
    } else {
      options.operands().forEach(playbook -> run.play(call.file(playbook)));
    }
  }
}
