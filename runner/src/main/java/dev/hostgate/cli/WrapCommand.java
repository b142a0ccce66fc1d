package dev.hostgate.cli;

import com.google.common.collect.Lists;
import dev.hostgate.SettingsException;
import dev.hostgate.agent.AgentNeeds;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.control.RunConsent;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.project.NestedProjects;
import dev.hostgate.registry.AgentBaseline;
import dev.hostgate.run.CommandRunner;
import dev.hostgate.run.RunKind;
import dev.hostgate.sandbox.policy.WrappedPath;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.state.WrapRecord;
import dev.hostgate.value.ShellQuoting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate wrap}. */
public final class WrapCommand implements Subcommand {
  private static final String ANY_PROGRAM = "--";

  private static List<String> names() {
    return AgentBaseline.all().stream().map(AgentBaseline::name).toList();
  }

  @Override
  public CommandSpec spec() {
    CommandSpec spec = ArgumentSyntax.command("wrap");
    spec.addPositional(
        ArgumentSyntax.operandList("AGENT", "One of " + String.join(", ", names()) + ".")
            .toBuilder()
            .completionCandidates(names())
            .build());
    spec.usageMessage()
        .customSynopsis("hostgate wrap AGENT [ARG]...", "       hostgate wrap -- PROGRAM [ARG]...")
        .description(
            "Run a coding agent, and all that it starts, in the sandbox.",
            "It is held to your lists. An AGENT also gets its vendor's hosts and its own folders.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate wrap claude",
            "  hostgate wrap codex --sandbox danger-full-access",
            "  hostgate wrap -- python3 my_agent.py",
            "",
            "Exit status: the program's own, or",
            "  125  hostgate could not start it");
    return spec;
  }

  /** All after the first argument is the program's, its options too. */
  @Override
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (arguments.isEmpty()) {
      return OptionalInt.empty();
    }
    List<String> words = new ArrayList<>(arguments.subList(1, arguments.size()));
    AgentBaseline agent = AgentBaseline.named(arguments.get(0));
    if (agent != null) {
      words.addAll(0, agent.options());
      words.add(0, agent.program());
    } else if (!arguments.get(0).equals(ANY_PROGRAM) || words.isEmpty()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(wrap(agent, words, call));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call) throws BadInputException {
    throw ArgumentSyntax.misuse(
        parsed.commandSpec(),
        "name an agent (" + String.join(", ", names()) + "), or give -- and any program");
  }

  private static int wrap(@Nullable AgentBaseline agent, List<String> words, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CallScope scope = new CallScope(call.invocation(), CommonOptions.NONE);
    String name = agent == null ? "" : agent.name();
    scope.actFor(name);
    PolicyContext policyContext = scope.openWithNested("");
    SettingsFlags flags = scope.flags();
    List<WrappedPath> places = List.of();
    String assignments = "";
    if (agent != null) {
      if (!AgentNeeds.isInstalled(agent, policyContext)) {
        throw new BadInputException(
            "not run: "
                + agent.program()
                + " is not on PATH. Install it, or add its folder to PATH");
      }
      String why = call.launcher().features().whyUnsupervised();
      if (why != null && policyContext.sandbox().enabled().value()) {
        throw new BadInputException(
            "not run: an agent could plant a hook in its own folder, since writes cannot be judged"
                + " here: "
                + why
                + ". Use hostgate install "
                + name);
      }
      AgentNeeds needs = AgentNeeds.of(agent, policyContext);
      needs.makeFolders();
      places = needs.places();
      assignments = needs.assignments(policyContext);
      flags = needs.addTo(flags, policyContext);
      policyContext =
          NestedProjects.addTo(PolicyContext.open(policyContext.workspace(), flags), "");
    }
    call.warn(policyContext.warnings());
    call.warn(NestedProjects.remember(policyContext));
    WrapRecord wrap =
        new WrapRecord(
            WrapRecord.folderIn(scope.environment()),
            policyContext.hostgatePaths().project(),
            name);
    wrap.save();
    CommandRunner.Request request =
        new CommandRunner.Request(
            assignments
                + "exec -- "
                + String.join(" ", Lists.transform(words, ShellQuoting::quote)),
            scope.caller(),
            false,
            false,
            false,
            flags,
            call.invocation().entries(),
            call.invocation().umask(),
            new RunKind.WholeProgram(
                wrap, places, agent == null ? List.of() : agent.keyVariables()));
    return new CommandRunner(policyContext, request, new RunConsent(false, call.err()), call.err())
        .run(call.launcher());
  }
}
