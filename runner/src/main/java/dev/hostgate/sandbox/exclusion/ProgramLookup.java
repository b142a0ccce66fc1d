package dev.hostgate.sandbox.exclusion;

import com.google.common.base.Splitter;
import dev.hostgate.workspace.LinkWalk;
import dev.hostgate.workspace.Workspace;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds what bash would run for a name, and whether a sandboxed command could have put it there.
 */
final class ProgramLookup {

  private final Workspace workspace;
  private final List<String> writable;
  private final Map<String, String> environment;

  ProgramLookup(Workspace workspace, List<String> writable) {
    this.writable = writable;
    this.workspace = workspace;
    this.environment = workspace.environment();
  }

  /** Returns why the program may not be the one that the setting means, or null. */
  @Nullable String obstacle(String program, boolean afterCd) {
    if (program.contains("/")) {
      if (isTemporary(program) && !isSameAsInPath(program, new File(program).getName())) {
        return program + " is a file in the temporary folder";
      }
      return afterCd && !program.startsWith("/")
          ? "cd changes what " + program + " is"
          : fileObstacle(program, absolute(program));
    }
    String function = functionObstacle(program);
    if (function != null) {
      return function;
    }
    for (String folder : searchPath()) {
      if (afterCd && !folder.startsWith("/")) {
        return "PATH has a relative folder, so cd may change what " + program + " is";
      }
      String file = absolute(folder.isEmpty() ? program : folder + "/" + program);
      if (isProgram(file)) {
        return fileObstacle(program, file);
      }
    }
    return program + " is not a program in PATH";
  }

  /**
   * Does the same for a program that another program starts, which does not expand a tilde in PATH.
   */
  @Nullable String wrappedObstacle(String program, boolean afterCd) {
    boolean tilde = false;
    for (String folder : program.contains("/") ? List.<String>of() : searchPath()) {
      tilde |= folder.startsWith("~");
    }
    return tilde
        ? "PATH has a folder that starts with ~, which only bash expands"
        : obstacle(program, afterCd);
  }

  private boolean isTemporary(String program) {
    String named = workspace.ownEnvironment().getOrDefault("TMPDIR", "");
    return leadsThrough(
        named.startsWith("/") ? List.of("/tmp", named) : List.of("/tmp"), absolute(program));
  }

  @Nullable String functionObstacle(String name) {
    return environment.containsKey("BASH_FUNC_" + name + "%%")
            || environment.containsKey("BASH_FUNC_" + name + "()")
        ? name + " is an exported function"
        : null;
  }

  /** bash expands BASH_ENV and runs that file first. It could define an alias or a function. */
  @Nullable String startUpObstacle() {
    String file = environment.getOrDefault("BASH_ENV", "");
    boolean doubtful = !file.startsWith("/") || file.contains("$") || file.contains("`");
    return !file.isEmpty() && (doubtful || mayBePlanted(file))
        ? "BASH_ENV may name a file in the project"
        : null;
  }

  /**
   * Returns the real path of the program that bash finds for a name. It is null if there is none,
   * or if a sandboxed command could change the answer, as it can through a folder earlier in PATH.
   */
  @Nullable String fixedProgram(String name) {
    for (String folder : searchPath()) {
      String file = folder + "/" + name;
      if (!folder.startsWith("/") || mayBePlanted(file)) {
        return null;
      } else if (isProgram(file)) {
        return workspace.realPath(file);
      }
    }
    return null;
  }

  /**
   * Tells whether any step on the way to an absolute path, which need not exist, lies in a writable
   * folder. A link there counts wherever it leads, since it can be pointed elsewhere.
   */
  boolean mayBePlanted(String file) {
    return leadsThrough(writable, file);
  }

  boolean isSameAsInPath(String program, String name) {
    String real = workspace.realPath(absolute(program));
    for (String folder : searchPath()) {
      String file = absolute(folder.isEmpty() ? name : folder + "/" + name);
      if (isProgram(file)) {
        return real != null && real.equals(workspace.realPath(file));
      }
    }
    return false;
  }

  private @Nullable String fileObstacle(String program, String file) {
    return mayBePlanted(file) ? program + " is a file in the project or in allowWrite" : null;
  }

  private boolean leadsThrough(List<String> folders, String file) {
    List<String> steps = new ArrayList<>();
    LinkWalk walk =
        LinkWalk.of(
            file,
            (from, next) -> {
              steps.add(next + "/");
              return workspace.linkTarget(next);
            });
    return walk.tooManyLinks()
        || folders.stream()
            .map(folder -> Objects.requireNonNullElse(workspace.realPath(folder), folder))
            .map(folder -> folder.endsWith("/") ? folder : folder + "/")
            .anyMatch(inside -> steps.stream().anyMatch(step -> step.startsWith(inside)));
  }

  /**
   * Returns the folders of PATH. Without PATH, bash uses a built-in list that ends with the working
   * folder.
   */
  private Iterable<String> searchPath() {
    return Splitter.on(':').split(environment.getOrDefault("PATH", "."));
  }

  private boolean isProgram(String file) {
    return workspace.kind(file) == Workspace.Kind.FILE && new File(file).canExecute();
  }

  /** bash expands a tilde in PATH. */
  private String absolute(String path) {
    if (path.startsWith("~/")) {
      return environment.getOrDefault("HOME", "") + path.substring(1);
    }
    return path.startsWith("/") ? path : workspace.cwd() + "/" + path;
  }
}
