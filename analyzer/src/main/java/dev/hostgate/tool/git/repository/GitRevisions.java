package dev.hostgate.tool.git.repository;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.jspecify.annotations.Nullable;

/** The revisions and the index of a repository, as they are on the disk before the command. */
public final class GitRevisions {
  /** Stands for the index where a revision is expected. */
  public static final String INDEX = ":";

  private static final int MAX_HOPS = 200;
  private static final Pattern STEP = Pattern.compile("([~^])(\\d{0,3}+)");
  private static final Pattern STASH = Pattern.compile("stash@\\{(\\d{1,4})}");
  private static final Pattern ABBREVIATION = Pattern.compile("[0-9a-f]{4,40}");

  /** In an entry of the index: where its mode, its object and its flags are. */
  private static final int MODE = 24;

  private static final int OBJECT = 40;
  private static final int FLAGS = 60;
  private static final int EXTENDED = 0x4000;

  /** What a revision has at a path. If not {@code whole}, this is a link or submodule above it. */
  public record TreeEntry(int mode, ObjectId id, boolean whole) {
    public boolean isFile() {
      return whole && (mode & FileMode.TYPE_MASK) == FileMode.TYPE_FILE;
    }

    public boolean isSubmodule() {
      return mode == FileMode.TYPE_GITLINK;
    }
  }

  private final Workspace disk;
  private final String own;
  private final String common;
  private final ObjectStore objects;
  private final Map<String, ObjectId> trees = new HashMap<>();
  private @Nullable Map<String, TreeEntry> index;

  public GitRevisions(Workspace disk, String own, String common) {
    this.disk = disk;
    this.own = own;
    this.common = common;
    this.objects = new ObjectStore(disk, common + "/objects");
  }

  /** Returns null if the revision lacks the path. The index has no entries for folders. */
  public @Nullable TreeEntry entry(String revision, String path) throws IOException {
    if (revision.equals(INDEX)) {
      return index().get(path);
    }
    ObjectId root = trees.get(revision);
    if (root == null) {
      root = header(peel(resolve(revision)), "tree", 1);
      trees.put(revision, root);
    }
    TreeEntry at = new TreeEntry(FileMode.TYPE_TREE, root, true);
    for (String name : Splitter.on('/').omitEmptyStrings().split(path)) {
      if (at.mode != FileMode.TYPE_TREE) {
        return new TreeEntry(at.mode, at.id, false);
      }
      CanonicalTreeParser tree = new CanonicalTreeParser();
      tree.reset(objects.read(at.id));
      while (!tree.eof() && !tree.getEntryPathString().equals(name)) {
        tree.next(1);
      }
      if (tree.eof()) {
        return null;
      }
      at = new TreeEntry(tree.getEntryRawMode(), tree.getEntryObjectId(), true);
    }
    return at;
  }

  public String text(ObjectId blob) throws IOException {
    return new String(objects.read(blob), StandardCharsets.UTF_8);
  }

  /** Tells whether a stash has a third parent, which holds untracked files. */
  public boolean hasUntrackedFiles(String stash) throws IOException {
    return headers(resolve(stash), "parent").size() > 2;
  }

  private ObjectId resolve(String revision) throws IOException {
    int first = CharMatcher.anyOf("~^").indexIn(revision);
    ObjectId at = named(first < 0 ? revision : revision.substring(0, first));
    Matcher step = STEP.matcher(revision);
    for (int from = first; from >= 0 && from < revision.length(); from = step.end()) {
      if (!step.region(from, revision.length()).lookingAt()) {
        throw new IOException("is not a plain revision");
      }
      int count = step.group(2).isEmpty() ? 1 : Integer.parseInt(step.group(2));
      boolean back = step.group(1).equals("~");
      for (int i = 0; i < (back ? count : Math.min(count, 1)); i++) {
        at = header(peel(at), "parent", back ? 1 : count);
      }
    }
    return at;
  }

  private ObjectId named(String name) throws IOException {
    Matcher stash = STASH.matcher(name);
    if (stash.matches()) {
      List<String> log = Lists.reverse(lines(common + "/logs/refs/stash"));
      int position = Integer.parseInt(stash.group(1));
      return id(position < log.size() ? StringUtils.substringAfter(log.get(position), ' ') : "");
    }
    for (String prefix : List.of("", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/")) {
      ObjectId found = ref(prefix + (name.equals("@") ? "HEAD" : name), 0);
      if (found != null) {
        return found;
      }
    }
    if (ABBREVIATION.matcher(name).matches()) {
      return objects.complete(name);
    }
    throw new IOException("is not a known revision");
  }

  private @Nullable ObjectId ref(String name, int hops) throws IOException {
    if (name.contains("..") || hops > 5 || !(name.startsWith("refs/") || name.endsWith("HEAD"))) {
      return null;
    }
    for (String line : lines((name.startsWith("refs/") ? common : own) + "/" + name)) {
      if (!line.isBlank()) {
        return line.startsWith("ref: ") ? ref(line.substring(5).strip(), hops + 1) : id(line);
      }
    }
    for (String line : lines(common + "/packed-refs")) {
      if (line.endsWith(" " + name)) {
        return id(line);
      }
    }
    return null;
  }

  private List<String> lines(String path) throws IOException {
    return disk.kind(path) == Workspace.Kind.FILE
        ? new String(disk.read(path), StandardCharsets.UTF_8).lines().toList()
        : List.of();
  }

  /** Reads the name at the start of a line. A repository with SHA-256 names ends here. */
  private static ObjectId id(String line) throws IOException {
    int end = CharMatcher.whitespace().indexIn(line);
    String name = end < 0 ? line : line.substring(0, end);
    if (!ObjectId.isId(name)) {
      throw new IOException("names no object");
    }
    return ObjectId.fromString(name);
  }

  /** Follows annotated tags to their commit. */
  private ObjectId peel(ObjectId start) throws IOException {
    ObjectId at = start;
    for (int i = 0; i < MAX_HOPS && !headers(at, "object").isEmpty(); i++) {
      at = header(at, "object", 1);
    }
    return at;
  }

  private ObjectId header(ObjectId object, String name, int position) throws IOException {
    List<String> values = headers(object, name);
    return id(position <= values.size() ? values.get(position - 1) : "");
  }

  private List<String> headers(ObjectId object, String name) throws IOException {
    return text(object)
        .lines()
        .takeWhile(line -> !line.isEmpty())
        .filter(line -> line.startsWith(name + " "))
        .map(line -> line.substring(name.length() + 1))
        .toList();
  }

  /** JGit reads an index only from a file that it watches, so versions 2 and 3 are read here. */
  private Map<String, TreeEntry> index() throws IOException {
    if (index == null) {
      byte[] bytes = disk.read(own + "/index");
      ByteBuffer file = ByteBuffer.wrap(bytes);
      if (bytes.length < 12 || file.getInt(4) > 3 || isSplit()) {
        throw new IOException("has a format that is not read");
      }
      Map<String, TreeEntry> entries = new HashMap<>();
      int at = 12;
      for (int left = file.getInt(8); left > 0; left--) {
        int flags = at + FLAGS + 2 <= bytes.length ? file.getShort(at + FLAGS) : 0;
        int name = at + FLAGS + ((flags & EXTENDED) == 0 ? 2 : 4);
        int end = name + (flags & 0xfff);
        if (end >= bytes.length || bytes[end] != 0) {
          throw new IOException("is damaged");
        }
        entries.put(
            new String(bytes, name, end - name, StandardCharsets.UTF_8),
            new TreeEntry(file.getInt(at + MODE), ObjectId.fromRaw(bytes, at + OBJECT), true));
        at += (end - at + 8) & ~7;
      }
      index = entries;
    }
    return index;
  }

  private boolean isSplit() {
    return disk.list(own).stream().anyMatch(name -> name.startsWith("sharedindex."));
  }
}
