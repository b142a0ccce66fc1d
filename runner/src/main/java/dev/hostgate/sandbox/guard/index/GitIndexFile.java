package dev.hostgate.sandbox.guard.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The content of git's index, whose entries' flags and stat data can be edited. JGit's reader is
 * not used because it measures the file system by writing to it.
 *
 * <p>Paths start at the top of the work tree. An edit of a path that is not {@linkplain #tracks
 * tracked} does nothing.
 */
public final class GitIndexFile {
  private final List<IndexEntry> entries;
  private final Map<String, IndexEntry> merged = new HashMap<>();
  private final byte[] extensions;
  private final int version;
  private final ObjectFormat format;

  private GitIndexFile(
      List<IndexEntry> entries, byte[] extensions, int version, ObjectFormat format) {
    this.entries = entries;
    this.extensions = extensions;
    this.version = version;
    this.format = format;
    for (IndexEntry entry : entries) {
      if (entry.stage() == 0) {
        merged.put(entry.name(), entry);
      }
    }
  }

  /**
   * Reads an index of version 2, 3 or 4.
   *
   * @throws IOException if it is damaged or cannot be edited safely, as a split index cannot
   */
  public static GitIndexFile parse(byte[] index, boolean sha256) throws IOException {
    ObjectFormat format = ObjectFormat.of(sha256);
    IndexReader reader = new IndexReader(index, format);
    List<IndexEntry> entries = new ArrayList<>();
    reader.readEntries(entries::add);
    byte[] extensions = reader.readExtensions();
    requireOrder(entries);
    return new GitIndexFile(entries, extensions, reader.version(), format);
  }

  /** Lists what can be read of any index: of a damaged one, the paths before the fault. */
  public static List<String> readablePaths(byte[] index, boolean sha256) {
    List<String> paths = new ArrayList<>();
    try {
      new IndexReader(index, ObjectFormat.of(sha256)).readEntries(entry -> paths.add(entry.path()));
      return paths;
    } catch (IOException damaged) {
      return paths;
    }
  }

  /**
   * Returns each path once, those in conflict too. A sparse index has a folder, with a final slash,
   * in place of the files that it leaves out.
   */
  public List<String> paths() {
    return entries.stream().map(IndexEntry::path).distinct().toList();
  }

  /** Tells whether the path has an entry of its own that is not in conflict. */
  public boolean tracks(String path) {
    return entry(path).isPresent();
  }

  /** Tells whether the entry's blob is this content, as it is or with each CRLF made LF. */
  public boolean hasContent(String path, byte[] content) {
    return entry(path)
        .filter(
            entry ->
                entry.hasId(format.blobId(content))
                    || entry.hasId(format.blobId(withLineFeeds(content))))
        .isPresent();
  }

  /** Tells whether the entry has both of the flags that {@link #skip} sets. */
  public boolean isSkipped(String path) {
    return entry(path).filter(IndexEntry::isSkipped).isPresent();
  }

  /**
   * Sets skip-worktree and assume-unchanged. The first alone would not last: in a sparse checkout
   * git clears it for each file that exists.
   */
  public void skip(String path) {
    entry(path).ifPresent(entry -> entry.setSkipped(true));
  }

  /** Clears skip-worktree and assume-unchanged. */
  public void unskip(String path) {
    entry(path).ifPresent(entry -> entry.setSkipped(false));
  }

  /**
   * Gives the entry the file's lstat data, so that git takes the file for up to date. git still
   * compares the content unless the index file is at least a second newer than the file.
   */
  public void copyStat(String path, Path file) throws IOException {
    Optional<IndexEntry> entry = entry(path);
    if (entry.isPresent()) {
      entry.get().copyStat(file);
    }
  }

  /**
   * Tells whether the entry has the file's times and size, so that the file has not been edited.
   */
  public boolean hasStat(String path, Path file) throws IOException {
    Optional<IndexEntry> entry = entry(path);
    return entry.isPresent() && entry.get().hasStat(file);
  }

  /** Clears the entry's stat data, so that git compares the file by content. */
  public void forgetStat(String path) {
    entry(path).ifPresent(IndexEntry::forgetStat);
  }

  /**
   * Makes git compare by content each file that may have changed in the second in which the index
   * was written. git does so by itself only while the index keeps that time. Entries that are
   * skipped, or were given to {@link #copyStat}, stay as they are.
   */
  public void smudgeRacy(FileTime indexModified) {
    long second = indexModified.to(TimeUnit.SECONDS);
    entries.forEach(entry -> entry.smudgeIfModifiedSince(second));
  }

  /** Returns the edited index, less the optional extensions that an edit could make wrong. */
  public byte[] bytes() {
    return IndexWriter.write(entries, extensions, version == 4, format);
  }

  private Optional<IndexEntry> entry(String path) {
    return Optional.ofNullable(merged.get(new String(path.getBytes(UTF_8), ISO_8859_1)));
  }

  /** Of two entries for one path, git might use the one that was not edited. */
  private static void requireOrder(List<IndexEntry> entries) throws IOException {
    for (int i = 1; i < entries.size(); i++) {
      IndexEntry previous = entries.get(i - 1);
      IndexEntry next = entries.get(i);
      int order = previous.name().compareTo(next.name());
      if (order > 0
          || (order == 0 && (previous.stage() == 0 || previous.stage() >= next.stage()))) {
        throw new IOException("the entries of the index are out of order");
      }
    }
  }

  private static byte[] withLineFeeds(byte[] content) {
    return new String(content, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1);
  }
}
