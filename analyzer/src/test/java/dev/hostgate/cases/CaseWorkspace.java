package dev.hostgate.cases;

import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The disk, with {@code home/root} in place of the machine's own configuration folders. */
public final class CaseWorkspace implements Workspace {
  private final Workspace disk;
  private final String root;
  private final String home;

  public CaseWorkspace(Path home, Map<String, String> environment) {
    this.disk = new DiskWorkspace(Case.project(home), environment);
    this.home = home.toString();
    this.root = home.resolve("root").toString();
  }

  private String place(String path) {
    // Nor may the version of the machine's Go have a say.
    boolean version = path.endsWith("/VERSION") && !path.startsWith(home);
    return version || path.matches("(?s)/(etc|usr/etc|usr/local/etc|var/lib)(/.*)?")
        ? root + path
        : path;
  }

  @Override
  public String cwd() {
    return disk.cwd();
  }

  @Override
  public Map<String, String> environment() {
    return disk.environment();
  }

  @Override
  public Kind kind(String path) {
    return disk.kind(place(path));
  }

  @Override
  public byte[] read(String path) throws IOException {
    return disk.read(place(path));
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    return disk.open(place(path));
  }

  @Override
  public List<String> list(String folder) {
    return disk.list(place(folder));
  }

  @Override
  public String realPath(String path) {
    String real = disk.realPath(place(path));
    return real != null && real.startsWith(root + "/") ? real.substring(root.length()) : real;
  }
}
