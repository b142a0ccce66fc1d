package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.value.PartialString;
import java.util.List;

/** GNU make: it reads its Makefiles, brings them up to date, and then makes its goals. */
public final class Make extends TaskRunner {
  /** Lint reads each recipe where it stands. */
  @Override
  protected boolean isFollowedByLint() {
    return false;
  }

  @Override
  protected void follow(ToolCall call) {
    MakeOptions options = MakeOptions.of(call);
    if (options.options().has("-h", "-v")) {
      return;
    }
    if (options.options().isDoubtful()) {
      call.opaque();
    }
    FileRef folder = call.cwd();
    for (PartialString step : options.options().values("-C")) {
      folder = folder.resolve(step);
    }
    MakeFiles files = new MakeFiles(call, folder);
    TaskBudget budget = new TaskBudget(call);
    MakeRun run = new MakeRun(files, options, budget);
    TargetBuilder builder = run.read();
    if (builder.remakeMakefiles()) {
      run = new MakeRun(files, options, budget);
      builder = run.read();
      builder.requireRemadeMakefiles();
    }
    List<String> goals = run.goals();
    for (String goal : goals) {
      // Several default goals come from the branches of a conditional.
      builder.makeGoal(goal, goals.size() == 1 || !options.goals().isEmpty());
    }
  }
}
