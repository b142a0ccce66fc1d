package dev.hostgate.tool.api;

import dev.hostgate.net.Url;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.KeyUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program, as its {@link ToolModel} sees it: what it is given, and where to report.
 *
 * <p>Each {@code via} step and each {@code why} is shown to people. It names an option, variable or
 * {@code file:line}, and never holds a URL or another value that may be a secret. The {@link
 * PartialString#origins} of a host or URL are added to its steps.
 */
public interface ToolCall {
  /** Ends the reason for a git remote that lint cannot know. */
  String SET_BY_CLONE = ", which each clone sets for itself";

  /** Returns the program's name without its folder. */
  String program();

  /** Returns the arguments after the program's name. */
  List<PartialString> args();

  /** Returns an exported variable, or null if it is not set. */
  @Nullable PartialString env(String name);

  /**
   * Like {@link #env}, for a guess about opaque code: that unread shell code may have set the
   * variable leaves nothing unresolved.
   */
  @Nullable PartialString envForGuess(String name);

  /** Returns the names for which {@link #env} may give a value. */
  Set<String> envNames();

  /** Returns the first of these variables that is set and not empty. */
  default @Nullable PartialString firstEnv(String... names) {
    for (String name : names) {
      PartialString value = env(name);
      if (value != null && !value.isEmpty()) {
        return value;
      }
    }
    return null;
  }

  FileRef cwd();

  /** Returns a path as the program would open it; {@code /dev/stdin} and {@code <(…)} work. */
  default FileRef file(PartialString path) {
    return cwd().resolve(path);
  }

  default FileRef file(String path) {
    return file(PartialString.of(path));
  }

  /** Returns the folder in the variable {@code name}, or {@code fallback} if that is empty. */
  default FileRef fileFromEnv(String name, FileRef fallback) {
    PartialString path = firstEnv(name);
    return path == null ? fallback : file(path);
  }

  /** Returns the home folder that hostgate was given, whatever the command does to HOME. */
  FileRef accountHome();

  default FileRef home() {
    return fileFromEnv("HOME", accountHome());
  }

  default FileRef configHome() {
    return fileFromEnv("XDG_CONFIG_HOME", home().resolve(".config"));
  }

  /** Like {@link #file}, for a program that itself expands a leading {@code ~/}. */
  default FileRef fileWithTilde(PartialString path) {
    return path.startsWith("~/") ? home().resolve(path.substring(2)) : file(path);
  }

  default FileRef stdin() {
    return file("/dev/stdin");
  }

  /** Returns the program's own file, or null if PATH has none. */
  @Nullable FileRef executable();

  /** Looks a program up in PATH. */
  @Nullable FileRef which(String name);

  /** Adds to standard output. If a model prints nothing, not even "", the output is unknown. */
  void print(PartialString text);

  /** Adds a file to standard output, without reading it unless something needs the text. */
  void print(FileRef file);

  /**
   * Reports a contact. A host that has a hole, or is no valid name, is reported as unresolved; an
   * empty one is no contact.
   */
  void contact(PartialString host, @Nullable Integer port, String... via);

  /** Reports the host of a URL, unless it names a local file. */
  default void contact(Url url, String... via) {
    if (url.isLocal()) {
      return;
    }
    String doubt = url.doubt();
    if (doubt != null) {
      unresolved(doubt);
    }
    contact(url.host(), url.port(), via);
  }

  /** Reports that the program uses the network, and why its destination cannot be known. */
  void unresolved(String why);

  /** Reports that code runs which cannot be read. */
  void opaque();

  /** Says that the program may want one of the user's keys. */
  default void usesKey(KeyUse use) {}

  /**
   * Says that the writes which follow are exactly those of a run that succeeds. After {@code &&},
   * the earlier contents of these files no longer count.
   */
  void successConfirmsWrites();

  /** Says that the program runs this text as code, which lint reports if it is a download. */
  default void runs(PartialString code) {}

  /** Tells whether the machine's own files are seen. Lint sees only what a repository holds. */
  default boolean knowsMachine() {
    return true;
  }

  /**
   * Tells whether a task runner's file is to be read. It is not if the user has said where the
   * command goes, nor late in a long analysis. In an environment that is not known, the runner is
   * reported as opaque.
   */
  boolean mayFollowTasks();

  /**
   * Tells whether script files in other languages are to be read. They are not where the user has
   * declared the hosts, once the analysis has grown long, or where scripts have started each other
   * several times over.
   */
  boolean readsScriptFiles();

  /**
   * Returns a missing file, or for lint the one that is meant if the running script is started in
   * its own folder or in one above that.
   */
  default FileRef besideScript(FileRef missing) {
    return missing;
  }

  /** Prepares to start another program; {@code argv} begins with its name. */
  ChildLaunch launch(List<PartialString> argv);

  /** Prepares to run {@code sh -c script args…}; the first of {@code args} is {@code $0}. */
  default ChildLaunch shell(PartialString script, List<PartialString> args) {
    List<PartialString> argv = new ArrayList<>(PartialString.listOf("/bin/sh", "-c", "--"));
    argv.add(script);
    argv.addAll(args);
    return launch(argv);
  }

  default ChildLaunch shell(PartialString script) {
    return shell(script, List.of());
  }

  /** Becomes a shell, whose code the interpreter follows. */
  void interpret(ShellStart start);

  /** Answers a question that cannot be decided: the model is called once with each answer. */
  boolean either();

  /** Charges work to the step budget. A loop that input can make long calls it in each round. */
  void step();
}
