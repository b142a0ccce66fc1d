package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Remembers the guarded files that commands have removed. Putting one back exactly as it was is
 * harmless, and is what {@code git stash pop} does, or switching back to a branch.
 */
final class RemovedFiles {
  private static final long KEPT_MILLIS = TimeUnit.DAYS.toMillis(90);

  private final Path folder;
  private boolean pruned;

  RemovedFiles(Path stateFolder) {
    folder = stateFolder.resolve("removed-1");
  }

  void remember(Path file, FileContent content) {
    try {
      StateFolders.create(folder);
      prune();
      Files.write(markOf(file, content), new byte[0]);
    } catch (IOException diskIsFull) {
      // The file is removed all the same. Putting it back then takes a review.
    }
  }

  /** Tells whether this is what a command removed, and forgets it. */
  boolean claim(Path file, FileContent content) {
    return markOf(file, content).toFile().delete();
  }

  private void prune() throws IOException {
    for (Path mark : pruned ? List.<Path>of() : MoreFiles.listFiles(folder)) {
      if (System.currentTimeMillis() - mark.toFile().lastModified() > KEPT_MILLIS) {
        Files.deleteIfExists(mark);
      }
    }
    pruned = true;
  }

  private Path markOf(Path file, FileContent content) {
    String subject = file + "\0" + content.link() + content.isExecutable() + "\0";
    return folder.resolve(
        Hashing.sha256()
            .newHasher()
            .putString(subject, UTF_8)
            .putBytes(content.bytes())
            .hash()
            .toString());
  }
}
