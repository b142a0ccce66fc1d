package dev.hostgate.shell.state;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ways in which a command may end, each with its state; null where it cannot end that way. */
public record ExitStates(@Nullable ShellState ok, @Nullable ShellState failed, List<Jump> jumps) {
  public static final ExitStates NONE = new ExitStates(null, null, List.of());

  /** Where control goes, if not to the next command. */
  public enum Target {
    BREAK,
    CONTINUE,
    RETURN_OK,
    RETURN_FAILED,
    EXIT
  }

  /** A jump. A break or a continue leaves {@code levels} loops. */
  public record Jump(Target target, int levels, ShellState state) {}

  public static ExitStates ok(ShellState state) {
    return new ExitStates(state, null, List.of());
  }

  public static ExitStates failed(ShellState state) {
    return new ExitStates(null, state, List.of());
  }

  public static ExitStates either(@Nullable ShellState state) {
    return new ExitStates(state, state, List.of());
  }

  /** Returns success or failure, or both if {@code succeeded} is null. */
  public static ExitStates of(@Nullable Boolean succeeded, ShellState state) {
    if (succeeded == null) {
      return either(state);
    }
    return succeeded ? ok(state) : failed(state);
  }

  public static ExitStates jump(Target target, int levels, ShellState state) {
    return new ExitStates(null, null, List.of(new Jump(target, levels, state)));
  }

  /** Returns the state in which the next command starts. */
  public @Nullable ShellState next() {
    return ShellState.joinPaths(ok, failed);
  }

  /** Returns the state at the end of a process, however it got there. */
  public @Nullable ShellState end() {
    ShellState end = next();
    for (Jump jump : jumps) {
      end = ShellState.joinPaths(end, jump.state);
    }
    return end;
  }

  /**
   * Returns the state in which the branch for that status starts. No branch is pruned: one that the
   * status rules out starts in the other branch's state, marked as unreachable. /
   */
  public @Nullable ShellState branch(boolean succeeded) {
    ShellState taken = succeeded ? ok : failed;
    ShellState other = succeeded ? failed : ok;
    return taken != null || other == null ? taken : other.ruledOut();
  }

  /** Returns the same jumps with other states for success and failure. */
  public ExitStates withEnds(@Nullable ShellState newOk, @Nullable ShellState newFailed) {
    return new ExitStates(newOk, newFailed, jumps);
  }

  public ExitStates onlyJumps() {
    return withEnds(null, null);
  }

  public ExitStates negated() {
    return withEnds(failed, ok);
  }

  @SuppressWarnings("ReferenceEquality") // A state shared by both ends stays shared.
  public ExitStates map(UnaryOperator<ShellState> change) {
    ShellState newOk = ok == null ? null : change.apply(ok);
    ShellState newFailed = failed == ok ? newOk : failed == null ? null : change.apply(failed);
    List<Jump> changed = new ArrayList<>(jumps.size());
    for (Jump jump : jumps) {
      changed.add(new Jump(jump.target, jump.levels, change.apply(jump.state)));
    }
    return new ExitStates(newOk, newFailed, changed);
  }

  @SuppressWarnings("ReferenceEquality") // A state shared by both ends stays shared.
  public ExitStates join(ExitStates other) {
    ShellState newOk = ShellState.joinPaths(ok, other.ok);
    boolean alike = ok == failed && other.ok == other.failed;
    List<Jump> all = other.jumps.isEmpty() ? jumps : new ArrayList<>(jumps);
    for (Jump jump : other.jumps) {
      add(all, jump);
    }
    return new ExitStates(newOk, alike ? newOk : ShellState.joinPaths(failed, other.failed), all);
  }

  /** Ends a function or a sourced file: {@code return} becomes an ordinary end. */
  public ExitStates returned() {
    ExitStates outcome = new ExitStates(ok, failed, List.of());
    for (Jump jump : jumps) {
      outcome =
          outcome.join(
              switch (jump.target) {
                case RETURN_OK -> ok(jump.state);
                case RETURN_FAILED -> failed(jump.state);
                default -> new ExitStates(null, null, List.of(jump));
              });
    }
    return outcome;
  }

  private static void add(List<Jump> jumps, Jump jump) {
    for (int i = 0; i < jumps.size(); i++) {
      Jump known = jumps.get(i);
      if (known.target == jump.target && known.levels == jump.levels) {
        jumps.set(i, new Jump(jump.target, jump.levels, known.state.join(jump.state)));
        return;
      }
    }
    jumps.add(jump);
  }
}
