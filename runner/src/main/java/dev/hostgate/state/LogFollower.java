package dev.hostgate.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Reads what is appended to one file of the {@link DecisionLog} from now on, as tail -F does. */
public final class LogFollower implements Closeable {
  private final Path log;
  private @Nullable InputStream in;
  private @Nullable Object identity;
  private byte[] unfinished = new byte[0];

  public LogFollower(Path log) throws IOException {
    this.log = log;
    next();
  }

  /** Returns the entries that have been added since the last call. */
  public List<LogEntry> next() throws IOException {
    Object current = identityNow();
    List<LogEntry> entries = new ArrayList<>();
    // A file that has been retired is read to its end first.
    drain(entries);
    if (current != null && !Objects.equals(current, identity)) {
      close();
      try {
        in = Files.newInputStream(log);
        identity = current;
      } catch (IOException retiredMeanwhile) {
        return entries;
      }
      drain(entries);
    }
    return entries;
  }

  private @Nullable Object identityNow() {
    try {
      BasicFileAttributes stat = Files.readAttributes(log, BasicFileAttributes.class);
      return stat.isRegularFile() ? stat.fileKey() : null;
    } catch (IOException notYetWritten) {
      return null;
    }
  }

  private void drain(List<LogEntry> entries) throws IOException {
    if (in == null) {
      return;
    }
    byte[] bytes = ArrayUtils.addAll(unfinished, in.readAllBytes());
    int end = ArrayUtils.lastIndexOf(bytes, (byte) '\n') + 1;
    unfinished = Arrays.copyOfRange(bytes, end, bytes.length);
    for (String line : new String(bytes, 0, end, UTF_8).lines().toList()) {
      try {
        entries.add(LogEntry.parse(line));
      } catch (SettingsException cutShortOrOfAnotherVersion) {
        // The lines around it still count.
      }
    }
  }

  @Override
  public void close() throws IOException {
    unfinished = new byte[0];
    identity = null;
    if (in != null) {
      in.close();
      in = null;
    }
  }
}
