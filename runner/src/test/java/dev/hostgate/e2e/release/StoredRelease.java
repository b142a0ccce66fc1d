package dev.hostgate.e2e.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The files that one release stored, in the form that testdata/releases/README.md describes. */
record StoredRelease(String version) {
  private static final Path RELEASES =
      Path.of(System.getProperty("hostgate.root"), "testdata/releases");

  /** In these folders, a record's name is the hash of this member, which holds a placeholder. */
  private static final Map<String, String> NAMED_BY = Map.of("trust", "file", "sessions", "owner");

  static List<StoredRelease> all() throws IOException {
    try (Stream<Path> entries = Files.list(RELEASES)) {
      return entries
          .filter(Files::isDirectory)
          .sorted()
          .map(folder -> new StoredRelease(folder.getFileName().toString()))
          .toList();
    }
  }

  /** Writes the files below {@code root}, as if the hostgate in {@code checkout} had done so. */
  void restore(Path root, Path checkout) throws IOException {
    Path folder = RELEASES.resolve(version);
    List<Path> files;
    try (Stream<Path> tree = Files.walk(folder)) {
      files = tree.filter(Files::isRegularFile).toList();
    }
    for (Path file : files) {
      String text =
          Files.readString(file)
              .replace("@ROOT@", root.toString())
              .replace("@HOSTGATE@", checkout.toString());
      String name = folder.relativize(file).toString();
      Path copy = root.resolve(name.replace("/dot-", "/.").replaceFirst("\\.txt$", ""));
      Files.createDirectories(
          copy.getParent(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Files.writeString(renamed(copy, text), text);
    }
  }

  private static Path renamed(Path file, String text) {
    String member = NAMED_BY.get(file.getParent().getFileName().toString());
    if (member == null) {
      return file;
    }
    String subject = JsonMapper.shared().readTree(text).get(member).asString();
    return file.resolveSibling(
        Hashing.farmHashFingerprint64().hashString(subject, UTF_8) + ".json");
  }

  @Override
  public String toString() {
    return version;
  }
}
