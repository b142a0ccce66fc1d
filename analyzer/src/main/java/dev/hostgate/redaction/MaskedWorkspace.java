package dev.hostgate.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.workspace.KeyUse;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The machine as a command will find it. The analysis reads this and not the disk, so a file that
 * the command cannot see neither affects the result nor appears in a report. It serves one command.
 */
public final class MaskedWorkspace implements Workspace {
  private static final int MAX_WRITES = 200;
  private static final int MAX_KEY_USES = 100;

  private final Workspace disk;
  private final CommandEnvironment environment;
  private final Supplier<FileMasks> scan;
  private final Set<FileMask> consulted = new LinkedHashSet<>();
  private final Map<String, String> mentions = new LinkedHashMap<>();
  private final Set<String> writes = new LinkedHashSet<>();
  private final Set<KeyUse.By> keyUses = new LinkedHashSet<>();
  private @Nullable FileMasks masks;

  private MaskedWorkspace(
      Workspace disk, CommandEnvironment environment, Supplier<FileMasks> scan) {
    this.disk = disk;
    this.environment = environment;
    this.scan = scan;
  }

  /** Returns the view from inside the sandbox. No file is looked for until one is needed. */
  public static MaskedWorkspace hiding(
      Workspace disk, CommandEnvironment environment, String home, Supplier<ReadRules> rules) {
    return new MaskedWorkspace(
        disk,
        environment,
        () -> new CredentialScanner(disk, environment.variables(), home, rules.get()).masks());
  }

  /** Returns the view of a command for which no file is hidden. */
  public static MaskedWorkspace showing(Workspace disk, CommandEnvironment environment) {
    return new MaskedWorkspace(disk, environment, () -> new FileMasks(disk));
  }

  public CommandEnvironment commandEnvironment() {
    return environment;
  }

  /** Returns what the sandbox must put in place for the analysis to hold. */
  public List<FileMask> masks() {
    return scanned().all();
  }

  /** Returns the locations of credentials that are missing or harmless now, but may not stay so. */
  public List<String> unmaskedLocations() {
    return scanned().unmasked();
  }

  /** Returns a sentence for each entry of the settings that does not count. */
  public List<String> warnings() {
    return scanned().warnings();
  }

  /** Returns the masks over the files that the analysis has looked for so far. */
  public List<FileMask> consulted() {
    return List.copyOf(consulted);
  }

  /** Returns the removed variables that a file read so far names, each with the first such file. */
  public Map<String, String> mentions() {
    return mentions;
  }

  /** Returns the first paths that the analysis has seen the command change. */
  public List<String> writes() {
    return List.copyOf(writes);
  }

  @Override
  public void noteWrite(String path) {
    if (writes.size() < MAX_WRITES) {
      writes.add(path);
    }
  }

  /** Returns the first things that the analysis has seen the command want a key for. */
  public List<KeyUse.By> keyUses() {
    return List.copyOf(keyUses);
  }

  @Override
  public void noteKeyUse(KeyUse.By use) {
    if (keyUses.size() < MAX_KEY_USES) {
      keyUses.add(use);
    }
  }

  @Override
  public String cwd() {
    return disk.cwd();
  }

  @Override
  public Map<String, String> environment() {
    return environment.variables();
  }

  @Override
  public Map<String, String> ownEnvironment() {
    return disk.ownEnvironment();
  }

  @Override
  public Kind kind(String path) {
    Kind kind = disk.kind(path);
    String covered = kind == Kind.MISSING ? null : covered(path);
    return covered == null || isThere(covered) ? kind : Kind.MISSING;
  }

  @Override
  public byte[] read(String path) throws IOException {
    String covered = covered(path);
    if (covered != null) {
      return maskedContent(covered);
    }
    byte[] bytes = disk.read(path);
    if (!environment.removed().isEmpty()) {
      for (String name : environment.removedIn(new String(bytes, UTF_8))) {
        mentions.putIfAbsent(name, path);
      }
    }
    return bytes;
  }

  @Override
  public byte[] head(String path) throws IOException {
    String covered = covered(path);
    return covered == null ? disk.head(path) : maskedContent(covered);
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    return covered(path) == null ? disk.open(path) : Workspace.super.open(path);
  }

  @Override
  public boolean isWritable(String path) {
    return covered(path) == null && disk.isWritable(path);
  }

  @Override
  public List<String> list(String folder) {
    String covered = covered(folder);
    return covered == null ? disk.list(folder) : List.copyOf(scanned().visibleIn(covered));
  }

  @Override
  public @Nullable String realPath(String path) {
    String real = disk.realPath(path);
    String covered = real == null ? null : covered(path);
    if (covered == null) {
      return real;
    }
    return isThere(covered) ? covered : null;
  }

  @Override
  public @Nullable String linkTarget(String path) {
    return covered(FileMasks.parent(path)) == null ? disk.linkTarget(path) : null;
  }

  @Override
  public String project() {
    return disk.project();
  }

  /** Returns where the path leads if the real thing there is masked, else null. */
  private @Nullable String covered(String path) {
    String place = scanned().follow(path);
    FileMask mask = scanned().over(place);
    if (mask == null || mask.kind() == FileMask.Kind.SHOWN) {
      return null;
    }
    consulted.add(mask);
    return place;
  }

  private boolean isThere(String covered) {
    String folder = FileMasks.parent(covered);
    return !scanned().covers(folder)
        || scanned().visibleIn(folder).contains(covered.substring(folder.length() + 1));
  }

  private byte[] maskedContent(String covered) throws IOException {
    FileMask mask = scanned().over(covered);
    if (mask == null || !isThere(covered) || disk.kind(covered) != Kind.FILE) {
      throw new IOException("is not a regular file");
    }
    return mask.redactedText() == null ? new byte[0] : mask.redactedText().getBytes(UTF_8);
  }

  private FileMasks scanned() {
    if (masks == null) {
      masks = scan.get();
    }
    return masks;
  }
}
