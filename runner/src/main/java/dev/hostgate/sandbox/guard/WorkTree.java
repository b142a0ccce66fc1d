package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.document.GitConfigText;
import dev.hostgate.sandbox.guard.index.GitIndexFile;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A git work tree, with the files that say what git passes over in it.
 *
 * @param gitFolder has its index
 * @param commonFolder has its configuration
 */
record WorkTree(Path top, Path gitFolder, Path commonFolder) {
  private static final int LOCK_TRIES = 200;
  private static final Duration PAUSE = Duration.ofMillis(10);
  private static final int NOT_EXECUTABLE = 0644;
  private static final String EXCLUDED = "# Its removal waits for: hostgate review\n/";

  /** Changes an index, and tells whether it has. */
  interface Edit {
    boolean apply(GitIndexFile index) throws IOException;
  }

  /** Returns null if the file is in no work tree. */
  static @Nullable WorkTree around(Path file) throws IOException {
    for (Path top = file.getParent(); top != null && !top.endsWith(".git"); top = top.getParent()) {
      // A .git file that is being changed belongs to the work tree above.
      boolean isPointer = top.resolve(".git").equals(file) && !Files.isDirectory(file);
      GitDirectory git = isPointer ? null : GitDirectory.of(top);
      if (git != null) {
        return new WorkTree(top, git.own(), git.common());
      }
    }
    return null;
  }

  private static String text(Path file) throws IOException {
    return new String(FileContent.bytesOf(NoFollowFile.read(file)), UTF_8).replace('\0', ' ');
  }

  Path index() {
    return gitFolder.resolve("index");
  }

  /** Tells whether HEAD was last moved by a switch. A reset may have left the files alone. */
  boolean hasJustSwitched() throws IOException {
    String last =
        StringUtils.substringAfterLast("\n" + text(gitFolder.resolve("logs/HEAD")).strip(), "\n");
    return last.contains("\tcheckout: ") || last.contains("\trebase");
  }

  String nameOf(Path file) {
    return top.relativize(file).toString();
  }

  GitIndexFile parse(byte[] index) throws IOException {
    byte[] config = FileContent.bytesOf(NoFollowFile.read(commonFolder.resolve("config")));
    return GitIndexFile.parse(
        index, GitConfigText.values(config, "extensions\\.objectformat").contains("sha256"));
  }

  /**
   * Edits the index under git's own lock. A trial comes first, so that the lock is rarely taken.
   */
  void editIndex(Edit edit) throws IOException {
    FileContent seen = NoFollowFile.read(index());
    if (seen == null || !edit.apply(parse(seen.bytes()))) {
      return;
    }
    try (NoFollowFile lock = NoFollowFile.at(gitFolder.resolve("index.lock"))) {
      take(lock, seen.mode());
      boolean moved = false;
      try {
        FileContent edited = edited(index(), edit);
        if (edited != null) {
          lock.replace(edited);
          lock.moveTo("index");
          moved = true;
        }
      } finally {
        if (!moved) {
          lock.delete();
        }
      }
    }
  }

  /** Returns what an edit makes of a file that is or will be the index, or null for no change. */
  @Nullable FileContent edited(Path file, Edit edit) throws IOException {
    FileContent content = NoFollowFile.read(file);
    GitIndexFile index = content == null ? null : parse(content.bytes());
    if (content == null || index == null || !edit.apply(index)) {
      return null;
    }
    index.smudgeRacy(Files.getLastModifiedTime(file));
    return content.withBytes(index.bytes());
  }

  private static void take(NoFollowFile lock, int mode) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        lock.create(FileContent.empty(mode));
        return;
      } catch (FileAlreadyExistsException e) {
        if (tries == LOCK_TRIES) {
          throw new IOException("index.lock exists", e);
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      }
    }
  }

  /** Has git ignore a file that it no longer tracks, or ends that. */
  void setExcluded(Path file, boolean excluded) throws IOException {
    String name = nameOf(file).replaceAll("[\\\\*?\\[ ]", "\\\\$0").replace('\n', '?');
    // Latin-1 keeps every byte as it is.
    String lines = new String((EXCLUDED + name + "\n").getBytes(UTF_8), ISO_8859_1);
    Path path = commonFolder.resolve("info/exclude");
    FileContent old =
        Objects.requireNonNullElse(NoFollowFile.read(path), FileContent.empty(NOT_EXECUTABLE));
    String text = new String(old.bytes(), ISO_8859_1);
    if (old.link()) {
      throw new IOException(path + " is a link");
    } else if (text.contains(lines) != excluded) {
      String changed = excluded ? lines + text : text.replace(lines, "");
      path.resolveSibling("").toFile().mkdir();
      try (NoFollowFile list = NoFollowFile.at(path)) {
        list.replace(old.withBytes(changed.getBytes(ISO_8859_1)));
      }
    }
  }
}
