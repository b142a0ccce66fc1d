package dev.hostgate.workspace;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a command will run: a folder, an environment and files. All paths are absolute. */
public interface Workspace {
  /** The size of the largest file that is read. */
  int MAX_FILE_BYTES = 8 << 20;

  /**
   * The only file in a {@code .hostgate} folder that exists just so that the sandbox can mount on
   * it.
   */
  String MOUNT_POINT_MARK = ".mount-point";

  /** What a path leads to, following symbolic links. */
  enum Kind {
    MISSING,
    FILE,
    DIRECTORY,
    /** A FIFO, a device or a socket. */
    SPECIAL
  }

  String cwd();

  Map<String, String> environment();

  /**
   * Returns the variables by which hostgate finds its settings, its programs and what is writable.
   * They differ from the command's where a project's file may have added to those.
   */
  default Map<String, String> ownEnvironment() {
    return environment();
  }

  /**
   * Returns a variable's values in both environments, for a caller that uses them only to restrict
   * what is allowed.
   */
  default List<String> valuesOf(String name) {
    String own = ownEnvironment().getOrDefault(name, "");
    String given = environment().getOrDefault(name, "");
    return own.equals(given) ? List.of(own) : List.of(own, given);
  }

  Kind kind(String path);

  /**
   * Returns the bytes of a regular file.
   *
   * @throws IOException with a message that completes "the file …", such as "is not a regular file"
   */
  byte[] read(String path) throws IOException;

  /** Like {@link #read}, but may stop after the bytes that can hold a {@code #!} line. */
  default byte[] head(String path) throws IOException {
    return read(path);
  }

  /** Opens a regular file of any size for reading, as git's packs need. */
  default SeekableByteChannel open(String path) throws IOException {
    throw new IOException("cannot be opened");
  }

  /** Tells whether a file that exists can be overwritten. */
  default boolean isWritable(String path) {
    return true;
  }

  /** Returns the sorted names in a folder; none if it cannot be listed. */
  List<String> list(String folder);

  /** Returns the path with every symbolic link followed, or null if nothing is there. */
  @Nullable String realPath(String path);

  /** Returns what a symbolic link holds, or null if the path's last part is no link. */
  default @Nullable String linkTarget(String path) {
    return null;
  }

  /** Returns the nearest folder upward that has .hostgate or .git, else the working folder. */
  default String project() {
    for (String at = cwd(); at.length() > 1; at = at.substring(0, at.lastIndexOf('/'))) {
      if (kind(at + "/.git") != Kind.MISSING || isSettingsFolder(at + "/.hostgate")) {
        return at;
      }
    }
    return cwd();
  }

  private boolean isSettingsFolder(String path) {
    return kind(path) != Kind.MISSING && !isMountPoint(list(path));
  }

  /** Tells from the names in a settings folder whether it is there only while commands run. */
  static boolean isMountPoint(List<String> names) {
    return names.equals(List.of(MOUNT_POINT_MARK));
  }

  /** Is told that the command may create, change or remove a path. */
  default void noteWrite(String path) {}

  /** Is told that the command may want one of the user's keys. */
  default void noteKeyUse(KeyUse.By use) {}
}
