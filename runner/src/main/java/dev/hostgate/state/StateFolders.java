package dev.hostgate.state;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes hostgate's own folders, for this user alone. */
public final class StateFolders {
  private StateFolders() {}

  /** Makes the folder and any missing above it with the mode 700. One that exists is left alone. */
  public static Path create(Path folder) throws IOException {
    if (folder.toFile().isDirectory()) {
      return folder;
    }
    try {
      return Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is not a folder", e);
    }
  }

  /**
   * Makes the runtime folder if need be, and returns it.
   *
   * @throws IOException with cause and remedy, if it is not this user's alone
   */
  public static Path runtime(HostgatePaths hostgatePaths) throws IOException {
    String fault = PrivateFolder.fault(create(hostgatePaths.runtimeFolder()));
    if (fault != null) {
      throw new IOException(fault);
    }
    return hostgatePaths.runtimeFolder();
  }

  /**
   * Creates the inbox if needed, and returns it. The sandbox can only mount a folder that exists.
   */
  public static Path inbox(HostgatePaths hostgatePaths) throws IOException {
    runtime(hostgatePaths);
    return create(hostgatePaths.inbox());
  }
}
