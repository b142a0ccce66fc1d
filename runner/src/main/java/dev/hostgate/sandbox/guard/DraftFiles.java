package dev.hostgate.sandbox.guard;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.settings.StateFile;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.LinuxProcess;
import dev.hostgate.state.StateFolders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.StringUtils;

/**
 * The files, in hostgate's state folder, that take a command's writes to guarded ones. Beside each
 * lies a note of what it stands for, so that a crash loses nothing.
 */
public final class DraftFiles {
  private static final String NOTE = ".json";
  private static final int OWNER_READS_AND_WRITES = 0600;
  private static final AtomicLong SERIAL = new AtomicLong();

  private final Path stateFolder;
  private final Path folder;

  public DraftFiles(Path stateFolder) {
    this.stateFolder = stateFolder;
    folder = stateFolder.resolve("drafts");
  }

  /**
   * Returns a JVM's number and the tick of its start, or nothing if it has ended. A draft's name
   * begins with these, which tell whether anyone still looks after it.
   */
  private static String owner(long jvm) {
    LinuxProcess process = LinuxProcess.of(jvm);
    return process == null ? "" : jvm + "_" + process.start();
  }

  /** Makes a file, and returns its real path. */
  Path create(FileContent content) throws IOException {
    Path draft =
        StateFolders.create(folder)
            .toRealPath()
            .resolve(owner(ProcessHandle.current().pid()) + "-" + SERIAL.incrementAndGet());
    write(draft, content);
    return draft;
  }

  /** The file stays the same one, since it may be mounted. */
  static void write(Path draft, FileContent content) throws IOException {
    draft.toFile().setWritable(true);
    Files.write(draft, content.bytes());
    Files.setAttribute(draft, "unix:mode", content.mode());
  }

  /** Reads a draft, also if the command has made it unreadable. */
  static FileContent read(Path draft) throws IOException {
    int mode = (int) Files.getAttribute(draft, "unix:mode");
    if (!Files.isReadable(draft)) {
      Files.setAttribute(draft, "unix:mode", mode | OWNER_READS_AND_WRITES);
    }
    return requireNonNull(NoFollowFile.read(draft)).withMode(mode);
  }

  /**
   * Notes what a draft stands for.
   *
   * @param unjudged whether it may have content that is nowhere else
   * @param emptyFile the version of the empty file that is at its place for now, or nothing
   */
  void describe(Path draft, Path project, Path file, boolean unjudged, String emptyFile)
      throws IOException {
    JsonBuilder note =
        JsonBuilder.versioned()
            .with("project", project)
            .with("file", file)
            .with("unjudged", unjudged)
            .with("emptyFile", emptyFile);
    Path fresh = Files.writeString(Path.of(draft + ".new"), note.line());
    Files.move(fresh, Path.of(draft + NOTE), StandardCopyOption.ATOMIC_MOVE);
  }

  static void discard(Path draft) throws IOException {
    Files.deleteIfExists(Path.of(draft + NOTE));
    Files.deleteIfExists(draft);
  }

  /** Holds what was being written when a JVM ended, and returns a sentence for each such file. */
  public List<String> recover() {
    List<String> notes = new ArrayList<>();
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      Long pid = Longs.tryParse(StringUtils.substringBefore(name, '_'));
      if (pid != null && !name.contains(".") && !name.startsWith(owner(pid) + "-")) {
        try {
          recover(folder.toRealPath().resolve(name), notes);
        } catch (NoSuchFileException recoveredByAnother) {
          // That one has said so.
        } catch (IOException | SettingsException e) {
          File kept = folder.resolve("kept-" + name).toFile();
          folder.resolve(name + NOTE).toFile().delete();
          if (folder.resolve(name).toFile().renameTo(kept)) {
            notes.add(
                "what a command was writing to a guarded file is left in "
                    + kept
                    + ": "
                    + e.getMessage());
          }
        }
      }
    }
    return notes;
  }

  private void recover(Path draft, List<String> notes) throws IOException, SettingsException {
    Path description = Path.of(draft + NOTE);
    if (Files.exists(description)) {
      DocumentNode note = StateFile.parse(Files.readString(description), description.toString());
      Path file = Path.of(note.textOf("file"));
      removeIfUnchanged(file, note.textOf("emptyFile"));
      if (note.textOf("unjudged").equals("true")) {
        String reason = "was being written when hostgate was ended";
        new HeldChanges(stateFolder)
            .save(
                new HeldChange(
                    HeldChanges.newId(),
                    HeldChanges.now(),
                    Path.of(note.textOf("project")),
                    file,
                    "",
                    reason,
                    false,
                    HeldChange.Extent.FILE,
                    "",
                    false),
                new HeldChanges.Contents(read(draft), new byte[0]));
        notes.add(file + " " + reason + ", and waits for: hostgate review");
      }
    }
    discard(draft);
  }

  static void removeIfUnchanged(Path path, String version) throws IOException {
    try (NoFollowFile file = NoFollowFile.at(path)) {
      if (file.version().equals(version)) {
        file.delete();
      }
    } catch (NoSuchFileException folderIsGone) {
      // So is the file.
    }
  }
}
