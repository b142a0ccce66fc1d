package dev.hostgate.wrap;

import com.google.common.collect.Lists;
import dev.hostgate.SettingsException;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one program, and everything that it starts, in a single sandbox. */
public final class WrappedRun {
  private WrappedRun() {}

  /** Returns the exit status. {@code agent} is null if the program is not a known agent. */
  public static int run(@Nullable AgentBaseline agent, List<String> words, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CallScope scope = new CallScope(call.invocation(), CommonOptions.NONE);
    String name = agent == null ? "" : agent.name();
    scope.useAgent(name);
    PolicyContext policyContext = scope.openWithNested("");
    SettingsFlags flags = scope.flags();
    List<WrappedPath> ownPaths = List.of();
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
      ownPaths = needs.ownPaths();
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
                wrap, ownPaths, agent == null ? List.of() : agent.keyVariables()));
    return new CommandRunner(policyContext, request, new RunConsent(false, call.err()), call.err())
        .run(call.launcher());
  }
}
