package dev.hostgate.redaction;

import dev.hostgate.settings.PrivateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A command can put a link in place of a path that the settings allow, and so widen a later run.
 * That run may have another project, so it is not enough to ask what it can write itself.
 */
public final class UntrustedLinks {
  private static final List<String> SYSTEM_FOLDERS =
      List.of("/etc", "/nix", "/run", "/usr/bin", "/usr/lib", "/usr/share", "/private/etc");

  private UntrustedLinks() {}

  /**
   * Tells whether a link may lie in some project. Those are taken to be anywhere but among the
   * system's files, the dot files at home, and directly in the home folder or above it.
   *
   * @param link a real path, as is {@code home}
   */
  public static boolean mayBeInProject(Path link, Path home) {
    Path folder = link.resolveSibling("");
    if (home.startsWith(folder)
        || link.toString().startsWith(home + "/.")
        || folder.toString().equals("/var")
        || SYSTEM_FOLDERS.stream().anyMatch(link::startsWith)) {
      return false;
    }
    try {
      // Root can give a link away.
      return PrivateFolder.userId() == 0 || PrivateFolder.isOwn(link);
    } catch (IOException gone) {
      return true;
    }
  }

  public static String warning(String setting, Object path, Object link) {
    return "%s is ignored for %s, since a command could have made the link %s: name its target"
        .formatted(setting, path, link);
  }
}
