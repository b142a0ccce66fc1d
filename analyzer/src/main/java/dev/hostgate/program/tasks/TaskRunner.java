package dev.hostgate.program.tasks;

import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.UnknownProgram;
import dev.hostgate.program.interpreters.ProjectRunner;

/** A program that runs the commands in a file. Where the file cannot be read, it is opaque. */
public abstract class TaskRunner implements Model {
  @Override
  public final void analyse(Call call) {
    if (!call.mayFollowTasks()) {
      new ProjectRunner().analyse(call);
      return;
    }
    try {
      follow(call);
    } catch (UnreadableException unreadable) {
      call.opaque();
      UnknownProgram.reportArguments(call, call.args());
    }
  }

  /** Starts the commands that this call runs. */
  protected abstract void follow(Call call);
}
