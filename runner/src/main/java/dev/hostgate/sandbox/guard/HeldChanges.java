package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.settings.StateFile;
import dev.hostgate.state.AtomicFile;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.StateFolders;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The held changes of all projects, in hostgate's state folder. Each is one file, which is replaced
 * as a whole: a line of JSON, the new content, and the content before if only keys are held.
 */
public final class HeldChanges {
  private static final String ENDING = ".change";
  private static final int MAX_HEADER_BYTES = 1 << 20;
  private static final int OCTAL = 8;

  private final Path folder;

  /**
   * What a change would write.
   *
   * @param after null for a removal
   * @param before empty unless only keys are held
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Contents(@Nullable FileContent after, byte[] before) {}

  /**
   * What is in the folder.
   *
   * @param changes oldest first
   * @param faults a sentence for each record that cannot be read
   */
  public record Listing(List<HeldChange> changes, List<String> faults) {}

  public HeldChanges(Path stateFolder) {
    folder = stateFolder.resolve("held");
  }

  /** Returns an unused id. Ids sort by age. */
  static String newId() {
    return "%013d-%016x"
        .formatted(System.currentTimeMillis(), ThreadLocalRandom.current().nextLong());
  }

  static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }

  public Listing list() {
    List<HeldChange> changes = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    Arrays.sort(names);
    for (String name : names) {
      if (name.endsWith(ENDING)) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(folder.resolve(name)))) {
          changes.add(
              HeldChange.parse(StringUtils.substringBeforeLast(name, "."), header(in, name)));
        } catch (NoSuchFileException settledMeanwhile) {
          // It is no longer held.
        } catch (IOException | InvalidPathException e) {
          faults.add("a held change cannot be read: " + e.getMessage());
        }
      }
    }
    return new Listing(changes, faults);
  }

  private DocumentNode header(InputStream in, String name) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read();
        next >= 0 && next != '\n' && line.size() < MAX_HEADER_BYTES;
        next = in.read()) {
      line.write(next);
    }
    try {
      DocumentNode root = StateFile.parse(line.toString(UTF_8), folder.resolve(name).toString());
      if (!root.textOf("file").matches("(?s)/.+")) {
        throw new IOException(folder.resolve(name) + " is damaged: it names no file");
      }
      return root;
    } catch (SettingsException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  Contents contents(HeldChange change) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(fileOf(change)))) {
      DocumentNode root = header(in, change.id() + ENDING);
      Integer size = Ints.tryParse(root.textOf("size"));
      Integer mode = Ints.tryParse(root.textOf("mode"), OCTAL);
      byte[] bytes = in.readNBytes(size == null ? 0 : Math.max(0, size));
      if (size == null || mode == null || bytes.length != size) {
        throw new IOException(fileOf(change) + " is damaged");
      }
      FileContent after = new FileContent(root.textOf("link").equals("true"), bytes, mode);
      return new Contents(root.textOf("removal").equals("true") ? null : after, in.readAllBytes());
    }
  }

  void save(HeldChange change, Contents contents) throws IOException {
    FileContent after = Objects.requireNonNullElse(contents.after(), FileContent.empty(0));
    JsonBuilder header =
        change
            .json()
            .with("link", after.link())
            .with("mode", Integer.toOctalString(after.mode()))
            .with("size", after.bytes().length);
    StateFolders.create(folder);
    AtomicFile.savePrivate(
        fileOf(change),
        Bytes.concat(header.line().getBytes(UTF_8), after.bytes(), contents.before()));
  }

  boolean has(HeldChange change) {
    return Files.exists(fileOf(change));
  }

  /** Changes what is known about a change, unless it has been settled meanwhile. */
  void update(HeldChange change) throws IOException {
    if (has(change)) {
      save(change, contents(change));
    }
  }

  /** Returns when the change was last compared with git's index, in milliseconds. */
  long lastChecked(HeldChange change) {
    return fileOf(change).toFile().lastModified();
  }

  void markChecked(HeldChange change) {
    fileOf(change).toFile().setLastModified(System.currentTimeMillis());
  }

  void discard(HeldChange change) throws IOException {
    Files.deleteIfExists(fileOf(change));
  }

  private Path fileOf(HeldChange change) {
    return folder.resolve(change.id() + ENDING);
  }
}
