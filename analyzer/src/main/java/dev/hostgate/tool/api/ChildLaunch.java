package dev.hostgate.tool.api;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * A child process that a program is about to start. It inherits the environment, the working folder
 * and standard input. The interpreter bounds recursion through launches.
 */
public interface ChildLaunch {
  /** The path of the text that is given to {@link #attach}. */
  PartialString ATTACHED = PartialString.of("/dev/fd/200");

  @CanIgnoreReturnValue
  ChildLaunch env(String name, PartialString value);

  @CanIgnoreReturnValue
  ChildLaunch unset(String name);

  /** Drops the inherited variables, and those given so far. */
  @CanIgnoreReturnValue
  ChildLaunch clearEnv();

  /** Says that the child may get any variable with any value: {@code env $(./vars) tool}. */
  @CanIgnoreReturnValue
  ChildLaunch unknownEnv(String source);

  @CanIgnoreReturnValue
  ChildLaunch in(FileRef folder);

  @CanIgnoreReturnValue
  ChildLaunch stdin(PartialString text);

  /** Lets the child read a text as the file {@link #ATTACHED}, as if from a temporary file. */
  @CanIgnoreReturnValue
  ChildLaunch attach(PartialString text);

  /** Adds a step to the derivation of everything that the child reports. */
  @CanIgnoreReturnValue
  ChildLaunch via(String step);

  /** Runs it as a wrapper does: the child's output is this program's whole output. */
  void exec();

  /** Runs it as one piece of work among others, such as a package script. */
  void run();

  /** Like {@link #run}, for work that may be skipped: what it overwrites still counts. */
  void runPerhaps();

  /** Runs it, and returns what it prints. */
  PartialString output();

  /** Like {@link #output}, but returns all that it may print at once. */
  List<PartialString> possibleOutputs();

  /** Runs it as a helper, as git runs ssh: what it reports goes under this program's name. */
  void delegate();
}
