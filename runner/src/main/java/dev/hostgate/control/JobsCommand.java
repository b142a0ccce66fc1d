package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.jobs.Jobs;
import dev.hostgate.jobs.RunRecord;
import dev.hostgate.state.Json;
import dev.hostgate.status.Table;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/**
 * {@code hostgate jobs}. It also works inside the sandbox, where a command can kill a job anyway.
 */
public final class JobsCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        Controls.command("jobs", "List what this session's commands have left running.")
            .addOption(Syntax.flag("--json", "Print one line of JSON."));
    spec.usageMessage()
        .synopsisSubcommandLabel("[stop]")
        .footerHeading(Syntax.EXAMPLES)
        .footer("  hostgate jobs", "  hostgate jobs --json", "  hostgate jobs stop");
    Syntax.add(
        spec,
        Controls.command("stop", "End jobs, with all their processes.")
            .addPositional(
                Syntax.operandList("[ID]...", "Those to end; all of them if none is given.")));
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    ParseResult last = Controls.innermost(parsed);
    Jobs jobs = Jobs.of(Controls.places(last, call));
    if (parsed.hasSubcommand()) {
      return stop(jobs, Syntax.operands(last), call);
    } else if (parsed.hasMatchedOption("--json")) {
      return call.finish(Json.versioned().with("jobs", jobs.json()).line(), 0);
    } else if (jobs.all().isEmpty()) {
      return call.finish("No job is running in this session.\n", 0);
    }
    Table table = new Table().row("ID", "AGE", "PORTS", "COMMAND");
    jobs.rows().forEach(row -> table.row(row.toArray(String[]::new)));
    return call.finish(table.render(""), 0);
  }

  private static int stop(Jobs jobs, List<String> ids, Call call)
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
