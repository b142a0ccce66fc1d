package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.lint.read.GithubExpressions;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A repository as any fresh clone has it, on a machine with nothing else: at {@link
 * AutomationFile#ROOT}, with an empty home folder, and without its ignored files or whatever a link
 * leads out to. It has no remote either, unless its files show that it is on GitHub.
 */
final class CleanCheckout implements Workspace {
  private static final String HOME = "/home/user";
  private static final String GIT = AutomationFile.ROOT + "/.git";
  private static final Set<String> EMPTY_FOLDERS = Set.of("/", "/tmp", "/home", HOME, GIT);

  private static final List<String> GITHUB_FILES = List.of(".github", "action.yml", "action.yaml");

  private final Map<String, String> environment = new HashMap<>(Map.of("HOME", HOME));

  /** A .git that is on no branch in particular. */
  private final Map<String, String> gitFiles =
      new HashMap<>(Map.of(GIT + "/config", "", GIT + "/HEAD", "ref: refs/heads/.invalid\n"));

  private final Path root;
  private final boolean ownsPolicy;
  private final DiskWorkspace disk;
  private final IgnoredFiles ignores;
  private final Map<String, List<String>> listings = new ConcurrentHashMap<>();

  /** Ignored folders that count after all, because the user has named them or a file in them. */
  private final Set<String> named = ConcurrentHashMap.newKeySet();

  /** {@code ownsPolicy} is false for a folder outside the repository whose policy applies. */
  CleanCheckout(Path root, boolean ownsPolicy) {
    this.root = root;
    this.ownsPolicy = ownsPolicy;
    this.disk = new DiskWorkspace(root, Map.of());
    this.ignores = new IgnoredFiles(root);
    if (GITHUB_FILES.stream().anyMatch(name -> Files.exists(root.resolve(name)))) {
      environment.putAll(GithubExpressions.VARIABLES);
      gitFiles.put(GIT + "/config", "[remote \"origin\"]\nurl = " + GithubExpressions.REMOTE);
    }
  }

  Path root() {
    return root;
  }

  /** Returns the name under which a path from the root is reported. */
  String name(String path) {
    return ownsPolicy ? path : root.resolve(path).toString();
  }

  void reveal(String path, boolean isFolder) {
    if (ignores.hides(path, isFolder)) {
      String folder = isFolder ? path : IgnoredFiles.parent(path);
      named.add(ignores.hides(folder, true) ? folder : path);
    }
  }

  boolean hides(String path, boolean isFolder) {
    if (path.equals(".git") || path.startsWith(".git/") || path.endsWith("/.git")) {
      return true;
    }
    if (!ignores.hides(path, isFolder)) {
      return false;
    }
    for (String shown : named) {
      if ((path + "/").startsWith(shown + "/") || shown.startsWith(path + "/")) {
        return false;
      }
    }
    return true;
  }

  /** Returns the text of a file, by its path from the root. */
  String text(String path) throws IOException {
    return FileText.decode(disk.read(root.resolve(path).toString()));
  }

  String firstLine(String path) throws IOException {
    return FileText.firstLine(disk.head(root.resolve(path).toString()));
  }

  /** Returns the path from the root that an analysed path leads to; null if nothing is there. */
  @Nullable String find(String path) {
    if (!(path + "/").startsWith(AutomationFile.ROOT + "/") || path.indexOf('\0') >= 0) {
      return null;
    }
    String real = disk.realPath(root + path.substring(AutomationFile.ROOT.length()));
    if (real == null || !Path.of(real).startsWith(root)) {
      return null;
    }
    String found = root.relativize(Path.of(real)).toString();
    return hides(found, new File(real).isDirectory()) ? null : found;
  }

  private String require(String path) throws IOException {
    String found = find(path);
    if (found == null) {
      throw new IOException("is not in the repository");
    }
    return found;
  }

  @Override
  public String cwd() {
    return AutomationFile.ROOT;
  }

  @Override
  public String project() {
    return AutomationFile.ROOT;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public Workspace.Kind kind(String path) {
    if (path.equals(AutomationFile.ROOT) || EMPTY_FOLDERS.contains(path)) {
      return Workspace.Kind.DIRECTORY;
    }
    if (gitFiles.containsKey(path)) {
      return Workspace.Kind.FILE;
    }
    String found = find(path);
    return found == null ? Workspace.Kind.MISSING : disk.kind(root.resolve(found).toString());
  }

  @Override
  public byte[] read(String path) throws IOException {
    String made = gitFiles.get(path);
    return (made != null ? made : text(require(path))).getBytes(UTF_8);
  }

  @Override
  public byte[] head(String path) throws IOException {
    return (firstLine(require(path)) + "\n").getBytes(UTF_8);
  }

  @Override
  public List<String> list(String folder) {
    String found = find(folder);
    return found == null ? List.of() : listings.computeIfAbsent(found, this::visibleIn);
  }

  private List<String> visibleIn(String found) {
    List<String> names = new ArrayList<>();
    for (String name : disk.list(root.resolve(found).toString())) {
      String path = found.isEmpty() ? name : found + "/" + name;
      if (!hides(path, new File(root.toFile(), path).isDirectory())) {
        names.add(name);
      }
    }
    return names;
  }

  @Override
  public @Nullable String realPath(String path) {
    String found = find(path);
    if (found == null) {
      return EMPTY_FOLDERS.contains(path) || gitFiles.containsKey(path) ? path : null;
    }
    return found.isEmpty() ? AutomationFile.ROOT : AutomationFile.ROOT + "/" + found;
  }
}
