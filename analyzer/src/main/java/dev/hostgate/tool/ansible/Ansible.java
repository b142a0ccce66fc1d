package dev.hostgate.tool.ansible;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import java.util.Map;

/** {@code ansible} and {@code ansible-playbook}: the machines that they log in to. */
public final class Ansible implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("ansible/ansible", "common");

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
