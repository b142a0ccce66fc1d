package dev.hostgate.workspace;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A machine with only the given files, by absolute path. Its home is /h, and its project /h/p. */
public record MemoryWorkspace(Map<String, byte[]> files) implements Workspace {
  @Override
  public String cwd() {
    return "/h/p";
  }

  @Override
  public Map<String, String> environment() {
    return Map.of("HOME", "/h", "PATH", "/usr/bin");
  }

  @Override
  public Kind kind(String path) {
    if (files.containsKey(path)) {
      return Kind.FILE;
    }
    boolean folder = (cwd() + "/").startsWith(inside(path)) || !list(path).isEmpty();
    return folder ? Kind.DIRECTORY : Kind.MISSING;
  }

  @Override
  public byte[] read(String path) throws IOException {
    if (!files.containsKey(path)) {
      throw new IOException("does not exist");
    }
    return files.get(path);
  }

  @Override
  public List<String> list(String folder) {
    String prefix = inside(folder);
    return files.keySet().stream()
        .filter(path -> path.startsWith(prefix))
        .map(path -> path.substring(prefix.length()).split("/", 2)[0])
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public String realPath(String path) {
    return kind(path) == Kind.MISSING ? null : path;
  }

  private static String inside(String folder) {
    return folder.endsWith("/") ? folder : folder + "/";
  }
}
