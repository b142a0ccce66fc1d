package dev.hostgate.exclusion;

import com.google.common.base.Splitter;
import dev.hostgate.workspace.Workspace;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds what bash would run for a name, and whether a sandboxed command could have put it there.
 */
final class Lookup {
  private static final int MAX_LINKS = 40;

  private final Workspace workspace;
  private final List<String> writable;
  private final Map<String, String> environment;

  Lookup(Workspace workspace, List<String> writable) {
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

  private boolean isTemporary(String program) {
    String named = environment.getOrDefault("TMPDIR", "");
    return leadsThrough("/tmp", absolute(program))
        || (named.startsWith("/") && leadsThrough(named, absolute(program)));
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
    return !file.isEmpty() && (doubtful || leadsThroughProject(file))
        ? "BASH_ENV may name a file in the project"
        : null;
  }

  /** Any other file of the name may be a wrapper, which does more than the program would. */
  boolean isSystemProgram(String name) {
    for (String folder : searchPath()) {
      if (!folder.startsWith("/")) {
        return false;
      } else if (isProgram(folder + "/" + name)) {
        return folder.equals("/usr/bin") || folder.equals("/bin");
      }
    }
    return false;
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
    return leadsThroughProject(file)
        ? program + " is a file in the project or in allowWrite"
        : null;
  }

  /** A link in the project counts wherever it leads, since it can be pointed elsewhere. */
  private boolean leadsThroughProject(String file) {
    for (String folder : writable) {
      if (leadsThrough(Objects.requireNonNullElse(workspace.realPath(folder), folder), file)) {
        return true;
      }
    }
    return false;
  }

  private boolean leadsThrough(String place, String file) {
    String inside = place.endsWith("/") ? place : place + "/";
    String at = file;
    for (int links = 0; links < MAX_LINKS; links++) {
      File entry = new File(at);
      String folder = workspace.realPath(String.valueOf(entry.getParent()));
      if ((at + "/").startsWith(inside) || (folder + "/").startsWith(inside)) {
        return true;
      }
      String target = workspace.linkTarget(at);
      if (target == null) {
        return false;
      }
      at = target.startsWith("/") ? target : folder + "/" + target;
    }
    return true;
  }

  /** Without PATH, bash has a list of its own that ends with the working folder. */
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
