package dev.hostgate.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A private folder of small files, which drops the older half when it is full. */
record BoundedFolder(Path path, int capacity) {
  /** Returns a hash of any text, for use in a file name. */
  static String digest(String text) {
    return Hashing.farmHashFingerprint64().hashString(text, UTF_8).toString();
  }

  /** Returns none if the folder is missing. */
  List<String> names() {
    String[] names = path.toFile().list();
    return names == null ? List.of() : List.of(names);
  }

  File file(String name) {
    return path.resolve(name).toFile();
  }

  void add(String name, String content) throws IOException {
    StateFolders.create(path);
    List<String> names = names();
    if (names.size() >= capacity) {
      // Each time is read once, since another process may remove a file during the sort.
      names.stream()
          .map(old -> Map.entry(old, file(old).lastModified()))
          .sorted(Comparator.comparing(Map.Entry::getValue))
          .limit(names.size() - capacity / 2)
          .forEach(old -> remove(old.getKey()));
    }
    Files.writeString(path.resolve(name), content);
  }

  /** Tells whether it was this call that removed the file. */
  boolean remove(String name) {
    return file(name).delete();
  }
}
