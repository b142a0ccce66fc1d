package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.state.LogEntry;
import dev.hostgate.status.DecisionHistory;
import dev.hostgate.status.TextTable;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate net log}. */
final class LogCommand implements Subcommand {
  private static final int LIMIT = 50;

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withCommonOptions(
                ArgumentSyntax.command("log"), "Print one JSON object a line.")
            .addOption(ArgumentSyntax.flag("--all", "Those of every project and session."))
            .addOption(
                ArgumentSyntax.valued(
                        "--limit", "N", "At most so many; " + LIMIT + " if not given.")
                    .type(int.class)
                    .build());
    spec.usageMessage()
        .description("List recent decisions and blocked paths, and how to allow each denial.");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    int limit = parsed.matchedOptionValue("--limit", LIMIT);
    if (limit < 1) {
      throw ArgumentSyntax.usageError(parsed.commandSpec(), "--limit must be 1 or more");
    }
    CommonOptions options = CommonOptions.of(parsed);
    DecisionHistory history = new DecisionHistory(new CallScope(call.invocation(), options).open());
    String fault = history.fault();
    call.warn(fault == null ? List.of() : List.of(fault));
    boolean all = parsed.hasMatchedOption("--all");
    List<LogEntry> entries = history.recent(all, limit);
    if (options.json()) {
      StringBuilder lines = new StringBuilder();
      for (LogEntry entry : entries) {
        lines.append(history.json(entry).line());
      }
      return call.finish(lines.toString(), 0);
    }
    if (entries.isEmpty()) {
      String elsewhere = all ? "" : " for this project; --all looks at the others too";
      return call.finish("No decision is recorded" + elsewhere + ".\n", 0);
    }
    TextTable table =
        new TextTable().row("TIME", "NETWORK", "DESTINATION", "STATUS", "PROGRAM", "");
    for (LogEntry entry : entries) {
      history.addTo(table, entry);
    }
    return call.finish(table.render(""), 0);
  }
}
