package dev.hostgate.tool.tasks;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.interpreters.ProjectRunner;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;

/** A program that runs the commands in a file. Where the file cannot be read, it is opaque. */
public abstract class TaskRunner implements ToolModel {
  /** What lint is told of a file that is missing, malformed or past a limit. */
  public static final String UNREADABLE = "hostgate cannot read all that it runs";

  @Override
  public final void analyse(ToolCall call) {
    if (!call.mayFollowTasks() || (!call.knowsMachine() && !isFollowedByLint())) {
      new ProjectRunner().analyse(call);
      return;
    }
    try {
      follow(call);
    } catch (UnreadableTaskFileException unreadable) {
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
  protected abstract void follow(ToolCall call);
}
