package dev.hostgate.shell.execution;

import com.google.common.base.Splitter;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cache of the workspace's files. Each is looked at once, because a replayed command must see
 * what it saw before.
 */
public final class DiskSnapshot {
  private static final int MAX_PATH = 4096;

  private final Workspace workspace;
  private final AnalysisBudget budget;
  private final Map<String, Workspace.Kind> kinds = new HashMap<>();
  private final Map<String, PartialString> texts = new HashMap<>();
  private final Map<String, List<String>> listings = new HashMap<>();
  private final Map<String, String> canonicalPaths = new HashMap<>();
  private @Nullable String project;

  DiskSnapshot(Workspace workspace, AnalysisBudget budget) {
    this.workspace = workspace;
    this.budget = budget;
  }

  public Workspace.Kind kind(String path) {
    return kinds.computeIfAbsent(
        path,
        unused -> {
          budget.steps(2);
          return workspace.kind(path);
        });
  }

  /** Returns a file's text. If it cannot be read, the result is a hole that says why. */
  public PartialString text(String path) {
    PartialString text = texts.get(path);
    if (text == null) {
      try {
        text = PartialString.of(new String(workspace.read(path), StandardCharsets.UTF_8));
      } catch (IOException unreadable) {
        text =
            PartialString.unknown(
                "the file " + display(path) + ", which " + unreadable.getMessage());
      }
      texts.put(path, text);
    }
    budget.characters(text.length());
    return text;
  }

  /**
   * Returns the start of a file, which shows whether it is a script, or a NUL if it cannot be read.
   */
  public String head(String path) {
    budget.steps(4);
    try {
      return new String(workspace.head(path), StandardCharsets.UTF_8);
    } catch (IOException unreadable) {
      return "\0";
    }
  }

  public List<String> list(String folder) {
    List<String> names = listings.computeIfAbsent(folder, workspace::list);
    budget.steps(2 + names.size() / 8);
    return names;
  }

  /** Returns the path with the links in it followed, as far as it exists. */
  public String canonical(String path) {
    if (path.equals(workspace.cwd()) || path.length() <= 1 || path.length() > MAX_PATH) {
      return path;
    }
    String canonical = canonicalPaths.get(path);
    if (canonical == null) {
      canonical = kind(path) == Workspace.Kind.MISSING ? null : workspace.realPath(path);
      if (canonical == null) {
        canonical = child(canonical(parent(path)), name(path));
      }
      canonicalPaths.put(path, canonical);
    }
    return canonical;
  }

  /**
   * Takes the dots and doubled slashes out of an absolute path.
   *
   * @param physical {@code ..} leaves the folder that a link leads to, as in a system call
   */
  public String normalise(String path, boolean physical) {
    if (!path.contains("/.") && !path.contains("//") && !path.endsWith("/")) {
      return path;
    }
    String normal = "/";
    for (String part : Splitter.on('/').omitEmptyStrings().split(path)) {
      budget.characters(normal.length());
      if (part.equals("..")) {
        normal = parent(physical ? canonical(normal) : normal);
      } else if (!part.equals(".")) {
        normal = child(normal, part);
      }
    }
    return normal;
  }

  /** Tells whether a path lies in the project. The project's root is looked for only if it may. */
  public boolean isInProject(String path) {
    String cwd = workspace.cwd();
    int firstFolder = cwd.indexOf('/', 1);
    if (!isWithin(path, firstFolder < 0 ? cwd : cwd.substring(0, firstFolder))) {
      return false;
    }
    if (project == null) {
      project = workspace.project();
    }
    return isWithin(path, project);
  }

  /**
   * Returns a path as it is shown: relative to the working folder or the home folder, if it is in
   * one.
   */
  public String display(String path) {
    String cwd = workspace.cwd();
    if (isWithin(path, cwd)) {
      return path.equals(cwd) ? "." : path.substring(cwd.length() + 1);
    }
    String home = workspace.environment().getOrDefault("HOME", "");
    return home.length() > 1 && isWithin(path, home) ? "~" + path.substring(home.length()) : path;
  }

  public static boolean isWithin(String path, String folder) {
    return path.startsWith(folder)
        && (path.length() == folder.length() || path.charAt(folder.length()) == '/');
  }

  public static String parent(String path) {
    return path.substring(0, Math.max(1, path.lastIndexOf('/')));
  }

  public static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public static String child(String folder, String name) {
    return folder.endsWith("/") ? folder + name : folder + "/" + name;
  }
}
