package dev.hostgate.state;

import static dev.hostgate.state.BoundedFolder.digest;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Tracks the commands that a hook has rewritten to go through {@code run}, as one empty file each.
 * The hook creates the file, {@code run} marks it as taken, and the after-tool hook removes it. If
 * two calls could be confused, both count as taken, so a bypass may be missed but is never reported
 * falsely.
 */
public final class ExpectedRuns {
  /** Declined commands stay behind until the folder is full. */
  private static final int CAPACITY = 128;

  private static final String PREFIXED = "_prefix";
  private static final String TAKEN = ".taken";

  /** What has become of a call. */
  public enum State {
    /** A run has taken it, or none was expected. */
    SETTLED,
    AWAITS_REWRITE,
    AWAITS_PREFIX
  }

  private final Path base;
  private final BoundedFolder folder;

  ExpectedRuns(Path base) {
    this.base = base;
    folder = new BoundedFolder(base.resolve("expected-runs"), CAPACITY);
  }

  /**
   * Returns the user's store. No variable moves it, since an agent gives its hooks and its commands
   * different variables.
   */
  public static ExpectedRuns ofUser() {
    return new ExpectedRuns(HostgatePaths.fallbackRuntimeFolder());
  }

  /**
   * Notes that a run is due.
   *
   * @param call what the after-tool hook will know this call by
   * @param prefixed whether Claude Code's shell prefix is to start the run
   */
  public void expect(
      String call, String command, boolean prefixed, Map<String, String> environment) {
    String name =
        digest(call)
            + part("_text", digest(command))
            + (prefixed ? part(PREFIXED, claudeProcess(environment)) : "")
            + Long.toHexString(ThreadLocalRandom.current().nextLong());
    try {
      if (PrivateFolder.fault(StateFolders.create(base)) == null) {
        folder.add(name, "");
      }
    } catch (IOException e) {
      // This happens inside a sandbox. The call then goes unchecked.
    }
  }

  /**
   * Notes that a run has the command. Claude Code and other hooks may change a text on its way to
   * the prefix, so there any run of the same Claude Code counts.
   */
  public void take(String command, Map<String, String> environment) {
    String text = part("_text", digest(command));
    String process = claudeProcess(environment);
    boolean prefixed = environment.containsKey("CLAUDE_CODE_SHELL_PREFIX");
    for (String name : folder.names()) {
      boolean sameClaude =
          process.isEmpty()
              ? name.contains(PREFIXED)
              : name.contains(part(PREFIXED, process)) || name.contains(part(PREFIXED, ""));
      if (!name.endsWith(TAKEN) && (name.contains(text) || (prefixed && sameClaude))) {
        // It fails if another run was faster, or inside a sandbox.
        folder.file(name).renameTo(folder.file(name + TAKEN));
      }
    }
  }

  public State stateOf(String call) {
    List<String> names = namesOf(call);
    if (names.isEmpty() || names.stream().anyMatch(name -> name.endsWith(TAKEN))) {
      return State.SETTLED;
    }
    return names.get(0).contains(PREFIXED) ? State.AWAITS_PREFIX : State.AWAITS_REWRITE;
  }

  /** Forgets one of the calls that are known by this, a taken one if there is any. */
  public void forget(String call) {
    List<String> names = namesOf(call);
    if (names.stream().filter(name -> name.endsWith(TAKEN)).noneMatch(folder::remove)
        && !names.isEmpty()) {
      folder.remove(names.get(0));
    }
  }

  private List<String> namesOf(String call) {
    String start = digest(call);
    return folder.names().stream().filter(name -> name.startsWith(start)).toList();
  }

  private static String claudeProcess(Map<String, String> environment) {
    String process = environment.getOrDefault("CLAUDE_PID", "");
    return process.isEmpty() ? "" : digest(process);
  }

  private static String part(String label, String value) {
    return label + value + "-";
  }
}
