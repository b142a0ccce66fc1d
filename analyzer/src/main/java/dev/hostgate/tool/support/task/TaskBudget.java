package dev.hostgate.tool.support.task;

import dev.hostgate.tool.api.ToolCall;

/** Bounds the work of one run of a task runner, so that a huge build is opaque and not slow. */
public final class TaskBudget {
  private static final int MAX_COMMANDS = 2000;
  private static final int MAX_GUESSES = 6;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_WORK = 400_000;
  private static final int WORK_PER_STEP = 16;
  private static final int CHARACTERS_PER_WORK = 64;

  private final ToolCall call;
  private int commands;
  private int depth;
  private int guesses;
  private int work;

  public TaskBudget(ToolCall call) {
    this.call = call;
  }

  /** Counts a command that is started. */
  public void command() {
    if (++commands > MAX_COMMANDS) {
      throw new UnreadableTaskFileException();
    }
  }

  /** Answers a condition that cannot be decided. Each one doubles the work. */
  public boolean either() {
    if (++guesses > MAX_GUESSES) {
      throw new UnreadableTaskFileException();
    }
    return call.either();
  }

  /** Counts one small piece of work, such as a line or a reference to a variable. */
  public void work() {
    if (++work > MAX_WORK) {
      throw new UnreadableTaskFileException();
    }
    if (work % WORK_PER_STEP == 0) {
      call.step();
    }
  }

  /** Counts the making of a text. */
  public void text(int length) {
    for (int i = 0; i <= length / CHARACTERS_PER_WORK; i++) {
      work();
    }
  }

  /** Runs something that may lead back to its caller, such as a prerequisite or an include. */
  public void nested(Runnable inner) {
    enter();
    inner.run();
    leave();
  }

  /** Begins what {@link #nested} would run. */
  public void enter() {
    work();
    if (++depth > MAX_DEPTH) {
      throw new UnreadableTaskFileException();
    }
  }

  public void leave() {
    depth--;
  }
}
