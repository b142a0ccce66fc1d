package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.jobs.Jobs;
import dev.hostgate.jobs.RunRecord;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.status.TextTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/**
 * {@code hostgate jobs}. It also works inside the sandbox, where a command can kill a job anyway.
 */
final class JobsCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withSettings("jobs", "List what this session's commands have left running.")
            .addOption(ArgumentSyntax.flag("--json", "Print one line of JSON."));
    spec.usageMessage()
        .synopsisSubcommandLabel("[stop]")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer("  hostgate jobs", "  hostgate jobs --json", "  hostgate jobs stop");
    ArgumentSyntax.add(
        spec,
        ArgumentSyntax.withSettings("stop", "End jobs, with all their processes.")
            .addPositional(
                ArgumentSyntax.operandList(
                    "[ID]...", "Those to end; all of them if none is given.")));
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    ParseResult last = ArgumentSyntax.innermost(parsed);
    Jobs jobs = Jobs.of(CallScope.of(last, call).hostgatePaths());
    if (parsed.hasSubcommand()) {
      return stop(jobs, ArgumentSyntax.operands(last), call);
    } else if (parsed.hasMatchedOption("--json")) {
      return call.finish(JsonBuilder.versioned().with("jobs", jobs.json()).line(), 0);
    } else if (jobs.all().isEmpty()) {
      return call.finish("No job is running in this session.\n", 0);
    }
    TextTable table = new TextTable().row("ID", "AGE", "PORTS", "COMMAND");
    jobs.rows().forEach(row -> table.row(row.toArray(String[]::new)));
    return call.finish(table.render(""), 0);
  }

  private static int stop(Jobs jobs, List<String> ids, CliCall call)
      throws BadInputException, IOException {
    Map<String, RunRecord> byId = new LinkedHashMap<>();
    jobs.all().forEach(job -> byId.put(Integer.toString(job.id()), job));
    for (String id : ids) {
      if (!byId.containsKey(id)) {
        throw new BadInputException(
            "this session has no job " + id + "; 'hostgate jobs' lists them");
      }
    }
    byId.keySet().retainAll(ids.isEmpty() ? byId.keySet() : ids);
    new Jobs(List.copyOf(byId.values())).stop();
    return call.finish(
        byId.isEmpty()
            ? "No job is running in this session.\n"
            : "Stopped " + String.join(", ", byId.keySet()) + ".\n",
        0);
  }
}
