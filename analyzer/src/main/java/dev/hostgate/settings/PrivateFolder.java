package dev.hostgate.settings;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether a folder is this user's alone. Anyone can make one of any name under /tmp. */
public final class PrivateFolder {
  private static final int TYPE_BITS = 0xF000;
  private static final int FOLDER = 0x4000;
  private static final int GROUP_AND_OTHERS = 0b111_111;
  private static final long USER_ID = findUserId();

  private PrivateFolder() {}

  public static long userId() {
    return USER_ID;
  }

  private static long findUserId() {
    try {
      // UnixSystem gives 0 for an account that has no entry in /etc/passwd, as in many containers.
      return Integer.toUnsignedLong((int) Files.getAttribute(Path.of("/proc/self"), "unix:uid"));
    } catch (IOException notLinux) {
      return new UnixSystem().getUid();
    }
  }

  /** Tells whether the path itself, not what a link leads to, belongs to this user. */
  public static boolean isOwn(Path path) throws IOException {
    int owner = (int) Files.getAttribute(path, "unix:uid", LinkOption.NOFOLLOW_LINKS);
    return Integer.toUnsignedLong(owner) == USER_ID;
  }

  /**
   * Returns the user's own folder that keeps a path out of reach by its mode, or null. A command
   * may have removed its search permission, and could restore it, so what lies behind must not be
   * taken for absent.
   */
  public static @Nullable Path unsearchableAncestor(Path path) {
    File folder = path.toFile().getParentFile();
    while (folder != null && !folder.exists()) {
      folder = folder.getParentFile();
    }
    try {
      return folder != null
              && !folder.canExecute()
              && folder.isDirectory()
              && isOwn(folder.toPath().toRealPath())
          ? folder.toPath()
          : null;
    } catch (IOException gone) {
      return null;
    }
  }

  /** Returns why the folder cannot be trusted and what to do about it, or null if it can. */
  public static @Nullable String fault(Path folder) throws IOException {
    Map<String, Object> stat =
        Files.readAttributes(folder, "unix:mode,uid", LinkOption.NOFOLLOW_LINKS);
    int mode = (int) Objects.requireNonNull(stat.get("mode"));
    if (Integer.toUnsignedLong((int) Objects.requireNonNull(stat.get("uid"))) != USER_ID) {
      return folder + " belongs to another user; point XDG_RUNTIME_DIR at a folder of your own";
    }
    if ((mode & TYPE_BITS) != FOLDER) {
      return folder + " is a link or a file, not a folder; remove it";
    }
    if ((mode & GROUP_AND_OTHERS) != 0) {
      return folder + " is open to other users; remove it, or give it the mode 700";
    }
    return null;
  }
}
