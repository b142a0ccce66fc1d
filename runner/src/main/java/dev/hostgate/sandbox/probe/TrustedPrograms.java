package dev.hostgate.sandbox.probe;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds programs on the caller's PATH, skipping any that the project could have supplied: those
 * reached through a relative entry, and those in the project, directly or behind links.
 */
public final class TrustedPrograms {
  /** Trusted even when the project contains them, as it does when the working folder is /. */
  private static final List<String> SYSTEM_FOLDERS =
      List.of("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin");

  private final List<String> path;
  private final List<Path> projects;
  private @Nullable String bash;

  /**
   * Takes PATH from the environment.
   *
   * @param projects the real paths of the folders that are not to be trusted
   */
  TrustedPrograms(Map<String, String> environment, List<Path> projects) {
    String value = environment.get("PATH");
    this.path = value == null ? SYSTEM_FOLDERS : Arrays.asList(value.split(":", -1));
    this.projects = List.copyOf(projects);
  }

  /** Trusts neither the command's project nor that of the folder which the caller is in. */
  public static TrustedPrograms of(PolicyContext policyContext, Path caller) {
    Path project = policyContext.hostgatePaths().project();
    boolean same = caller.toString().equals(policyContext.workspace().cwd());
    Path other = same ? project : Path.of(new DiskWorkspace(caller, Map.of()).project());
    return new TrustedPrograms(policyContext.workspace().ownEnvironment(), List.of(project, other));
  }

  /** Checks a program that a setting names. */
  public String named(String program, String setting)
      throws SandboxUnavailableException, IOException {
    Path file = Path.of(program);
    if (!Files.isRegularFile(file) || !Files.isExecutable(file)) {
      throw new SandboxUnavailableException(program + " is not a program", "Correct " + setting);
    }
    if (!isTrusted(file)) {
      throw new SandboxUnavailableException(
          program + " is inside the project, where a command could replace it",
          "Correct " + setting);
    }
    return program;
  }

  /** Returns the bash that commands are run by. */
  public String bash() throws SandboxUnavailableException {
    if (bash == null) {
      bash = helper("bash", "bash");
    }
    return bash;
  }

  /** Returns the program that sets a terminal's mode. */
  public String stty() throws SandboxUnavailableException {
    return helper("stty", "coreutils");
  }

  /** Finds a sandbox program, on PATH alone. */
  public String sandbox(String name, String debianPackage) throws SandboxUnavailableException {
    return find(name, debianPackage, path);
  }

  /** Finds any other program, also in system folders such as /sbin that PATH often leaves out. */
  public String helper(String name, String debianPackage) throws SandboxUnavailableException {
    List<String> folders = new ArrayList<>(path);
    folders.addAll(SYSTEM_FOLDERS);
    return find(name, debianPackage, folders);
  }

  private String find(String name, String debianPackage, List<String> folders)
      throws SandboxUnavailableException {
    String cause = name + " is not on PATH";
    for (String folder : folders) {
      try {
        Path program = Path.of(folder, name);
        if (Files.isRegularFile(program) && Files.isExecutable(program)) {
          if (isTrusted(program)) {
            return program.toString();
          }
          cause = name + " was found only inside the project or through a relative PATH entry";
        }
      } catch (IOException | InvalidPathException e) {
        // As in a shell's own search, an entry that cannot be examined holds nothing.
      }
    }
    throw new SandboxUnavailableException(
        cause, "Install it system-wide (Debian: apt-get install " + debianPackage + ")");
  }

  private boolean isTrusted(Path program) throws IOException {
    return program.isAbsolute()
        && !isInProject(program.normalize())
        && !isInProject(program.resolveSibling(".").toRealPath().resolve(program.getFileName()))
        && !isInProject(program.toRealPath());
  }

  private boolean isInProject(Path program) {
    if (SYSTEM_FOLDERS.contains(String.valueOf(program.getParent()))) {
      return false;
    }
    for (Path project : projects) {
      if (program.startsWith(project)) {
        return true;
      }
    }
    return false;
  }
}
