package dev.hostgate.tool.javascript;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A folder and its package.json, which may not be there yet. */
record NodeProject(FileRef folder, DocumentNode manifest) {
  private static final int MAX_FOLDER_DEPTH = 8;

  static NodeProject at(FileRef folder) {
    return new NodeProject(folder, folder.resolve("package.json").readConfig(DocumentFormat.JSON));
  }

  static NodeProject nearest(FileRef start) {
    return at(nearestFolder(start));
  }

  /** Returns the nearest folder that has a manifest or packages, else {@code start}. */
  static FileRef nearestFolder(FileRef start) {
    for (FileRef folder : start.upward()) {
      if (folder.resolve("package.json").exists() || folder.resolve("node_modules").exists()) {
        return folder;
      }
    }
    return start;
  }

  String name() {
    return manifest.get("name").textOr("");
  }

  /** Returns the root of the workspace that this project belongs to, else this project. */
  NodeProject root(ToolCall call, NodePackageClient client) {
    for (FileRef above : folder.upward()) {
      if (client == NodePackageClient.PNPM) {
        if (above.resolve("pnpm-workspace.yaml").exists()) {
          return isIn(above) ? this : at(above);
        }
      } else if (!isIn(above) && above.resolve("package.json").exists()) {
        NodeProject candidate = at(above);
        if (candidate.memberFolders(call, client).stream().anyMatch(this::isIn)) {
          return candidate;
        }
      }
    }
    return this;
  }

  boolean isIn(FileRef other) {
    return folder.path().equals(other.path());
  }

  DocumentNode pnpmWorkspace() {
    return folder.resolve("pnpm-workspace.yaml").readConfig(DocumentFormat.YAML);
  }

  /** Returns the projects of the workspace that has this one as its root. */
  List<NodeProject> members(ToolCall call, NodePackageClient client) {
    return memberFolders(call, client).stream().map(NodeProject::at).toList();
  }

  private List<FileRef> memberFolders(ToolCall call, NodePackageClient client) {
    DocumentNode declared =
        client == NodePackageClient.PNPM ? pnpmWorkspace() : manifest.get("workspaces");
    DocumentNode patterns =
        declared.type() == DocumentNode.Type.MAP ? declared.get("packages") : declared;
    Map<PartialString, FileRef> found = new LinkedHashMap<>();
    for (String pattern : patterns.texts()) {
      if (pattern.startsWith("!")) {
        String excluded = folder.resolve(pattern.substring(1)).path().chars();
        found.keySet().removeIf(path -> Wildcards.matches(excluded, path.chars()));
      } else {
        List<String> segments = Splitter.on('/').omitEmptyStrings().splitToList(pattern);
        collect(call, folder, segments, 0, found);
      }
    }
    found.remove(folder.path());
    return List.copyOf(found.values());
  }

  private static void collect(
      ToolCall call,
      FileRef at,
      List<String> segments,
      int depth,
      Map<PartialString, FileRef> found) {
    call.step();
    if (segments.isEmpty()) {
      if (at.resolve("package.json").exists()) {
        found.put(at.path(), at);
      }
      return;
    }
    String segment = segments.get(0);
    List<String> rest = segments.subList(1, segments.size());
    if (depth > MAX_FOLDER_DEPTH) {
      return;
    }
    if (segment.equals("**")) {
      collect(call, at, rest, depth + 1, found);
      rest = segments;
    }
    if (CharMatcher.anyOf("*?[{(").matchesNoneOf(segment)) {
      collect(call, at.resolve(segment), rest, depth + 1, found);
      return;
    }
    // Braces and groups are widened to any name.
    for (FileRef child : at.glob(CharMatcher.anyOf("{(").matchesAnyOf(segment) ? "*" : segment)) {
      if (child.isDirectory() && !child.name().equals("node_modules")) {
        collect(call, child, rest, depth + 1, found);
      }
    }
  }

  /** Tells whether a workspace selector, which is a name, a pattern or a path, may pick this. */
  boolean isSelectedBy(PartialString selector, FileRef from) {
    String pattern = selector.chars();
    // pnpm's selectors by dependency, by change and by exclusion may pick any project.
    if (!selector.isKnown()
        || pattern.contains("...")
        || CharMatcher.anyOf("![{").matchesAnyOf(pattern)) {
      return true;
    }
    String path = from.resolve(pattern).path().chars();
    return Wildcards.matches(pattern, name())
        || Wildcards.matches("@*/" + pattern, name())
        || Wildcards.matches(path, folder.path().chars())
        || folder.path().startsWith(path + "/");
  }
}
