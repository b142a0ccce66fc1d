package dev.hostgate.program;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hostgate.text.Text;
import java.util.List;

/**
 * A child process that a program is about to start. It inherits the environment, the working folder
 * and standard input. The interpreter bounds recursion through launches.
 */
public interface Launch {
  /** The path of the text that is given to {@link #attach}. */
  Text ATTACHED = Text.of("/dev/fd/200");

  @CanIgnoreReturnValue
  Launch env(String name, Text value);

  @CanIgnoreReturnValue
  Launch unset(String name);

  /** Drops the inherited variables, and those given so far. */
  @CanIgnoreReturnValue
  Launch clearEnv();

  /** Says that the child may get any variable with any value: {@code env $(./vars) tool}. */
  @CanIgnoreReturnValue
  Launch unknownEnv(String source);

  @CanIgnoreReturnValue
  Launch in(FileRef folder);

  @CanIgnoreReturnValue
  Launch stdin(Text text);

  /** Lets the child read a text as the file {@link #ATTACHED}, as if from a temporary file. */
  @CanIgnoreReturnValue
  Launch attach(Text text);

  /** Adds a step to the derivation of everything that the child reports. */
  @CanIgnoreReturnValue
  Launch via(String step);

  /** Runs it as a wrapper does: the child's output is this program's whole output. */
  void exec();

  /** Runs it as one piece of work among others, such as a package script. */
  void run();

  /** Like {@link #run}, for work that may be skipped: what it overwrites still counts. */
  void runPerhaps();

  /** Runs it, and returns what it prints. */
  Text output();

  /** Like {@link #output}, but returns all that it may print at once. */
  List<Text> possibleOutputs();

  /** Runs it as a helper, as git runs ssh: what it reports goes under this program's name. */
  void delegate();
}
