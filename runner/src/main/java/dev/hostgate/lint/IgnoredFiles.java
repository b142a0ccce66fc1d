package dev.hostgate.lint;

import com.google.common.base.Suppliers;
import dev.hostgate.document.DecodedText;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * Tells what is no part of a repository: what its .gitignore files name, unless git tracks it. The
 * user's and the clone's own ignore lists differ from one machine to the next, and do not count.
 */
final class IgnoredFiles {
  private final Path root;
  private final Supplier<NavigableSet<String>> tracked;
  private final Map<String, Optional<IgnoreNode>> lists = new ConcurrentHashMap<>();
  private final Map<String, Boolean> folders = new ConcurrentHashMap<>();

  IgnoredFiles(Path root) {
    this.root = root;
    this.tracked = Suppliers.memoize(() -> TrackedFileList.read(root));
  }

  /** {@code path} starts at the root, which is the empty one. */
  boolean hides(String path, boolean isFolder) {
    if (!matches(path, isFolder)) {
      return false;
    }
    String below = tracked.get().ceiling(path + "/");
    return !tracked.get().contains(path) && (below == null || !below.startsWith(path + "/"));
  }

  private boolean matches(String path, boolean isFolder) {
    if (path.isEmpty()) {
      return false;
    }
    String folder = parent(path);
    Boolean inIgnored = folders.get(folder);
    if (inIgnored == null) {
      inIgnored = matches(folder, true);
      folders.put(folder, inIgnored);
    }
    if (inIgnored) {
      return true;
    }
    // The nearest list that matches the path decides.
    for (String at = folder; ; at = parent(at)) {
      Optional<IgnoreNode> list = lists.computeIfAbsent(at, this::read);
      String rest = at.isEmpty() ? path : path.substring(at.length() + 1);
      Boolean ignored = list.isPresent() ? list.get().checkIgnored(rest, isFolder) : null;
      if (ignored != null) {
        return ignored;
      }
      if (at.isEmpty()) {
        return path.equals("node_modules") || path.endsWith("/node_modules");
      }
    }
  }

  /** A list that cannot be read ignores nothing, so more is linted and not less. */
  private Optional<IgnoreNode> read(String folder) {
    Path file = root.resolve(folder).resolve(".gitignore");
    if (!file.toFile().isFile()) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.of(
          patterns(
              new DecodedText(in.readNBytes(Workspace.MAX_FILE_BYTES)).text().lines().toList()));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  static IgnoreNode patterns(List<String> lines) {
    List<FastIgnoreRule> rules = new ArrayList<>();
    for (String line : lines) {
      if (!line.isBlank() && !line.startsWith("#")) {
        rules.add(new FastIgnoreRule(line));
      }
    }
    return new IgnoreNode(rules);
  }

  static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }
}
