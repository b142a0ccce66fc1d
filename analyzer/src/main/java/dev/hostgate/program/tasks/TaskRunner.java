package dev.hostgate.program.tasks;

import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.UnknownProgram;
import dev.hostgate.program.interpreters.ProjectRunner;

/** A program that runs the commands in a file. Where the file cannot be read, it is opaque. */
public abstract class TaskRunner implements Model {
  /** What lint is told of a file that is missing, malformed or past a limit. */
  public static final String UNREADABLE = "hostgate cannot read all that it runs";

  @Override
  public final void analyse(Call call) {
    if (!call.mayFollowTasks() || (!call.knowsMachine() && !isFollowedByLint())) {
      new ProjectRunner().analyse(call);
      return;
    }
    try {
      follow(call);
    } catch (UnreadableException unreadable) {
      call.opaque();
      if (!call.knowsMachine()) {
        call.unresolved(UNREADABLE);
      }
      UnknownProgram.reportArguments(call, call.args());
    }
  }

  protected boolean isFollowedByLint() {
    return true;
  }

  /** Starts the commands that this call runs. */
  protected abstract void follow(Call call);
}
