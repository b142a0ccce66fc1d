package dev.hostgate.shell;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Rewrite;
import dev.hostgate.shell.state.Content;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A path as one {@link Invocation} sees it. Two are equal when their paths are. */
final class WorldFile implements FileRef {
  private static final Text NAMELESS = Text.unknown("a filter's output");

  private final Invocation call;
  private final Text path;

  /** The content of a nameless file. */
  private final @Nullable Content fixed;

  WorldFile(Invocation call, Text path) {
    this(call, path, null);
  }

  private WorldFile(Invocation call, Text path, @Nullable Content fixed) {
    this.call = call;
    this.path = path;
    this.fixed = fixed;
  }

  /** Returns what a program that reads this file gets. */
  Content data() {
    return fixed != null ? fixed : files().data(path);
  }

  @Override
  public Text path() {
    return path;
  }

  @Override
  public String name() {
    return Disk.name(path.chars());
  }

  @Override
  public FileRef resolve(Text child) {
    return new WorldFile(call, files().absolute(path, child));
  }

  @Override
  public @Nullable FileRef parent() {
    return path.isKnown() && !path.is("/")
        ? new WorldFile(call, Text.of(Disk.parent(path.chars())))
        : null;
  }

  @Override
  public boolean exists() {
    return !path.isKnown()
        || isStream()
        || !(files().kind(path.chars()) instanceof Content.Missing);
  }

  @Override
  public Presence presence() {
    return !path.isKnown() || isStream() ? Presence.UNKNOWN : files().presence(path.chars());
  }

  @Override
  public List<Text> possibleTexts() {
    return !path.isKnown() || isStream()
        ? List.of(files().text(data()))
        : files().texts(path.chars());
  }

  @Override
  public boolean isDirectory() {
    return !path.isKnown() || (!isStream() && files().kind(path.chars()) instanceof Content.Folder);
  }

  @Override
  public boolean isFile() {
    return !path.isKnown() || isStream() || Files.isData(files().kind(path.chars()));
  }

  @Override
  public List<FileRef> glob(String pattern) {
    List<String> matches = Globs.matches(call.world(), path, pattern);
    if (matches == null) {
      return List.of(resolve(Text.unknown("the files that a pattern matches")));
    }
    List<FileRef> found = new ArrayList<>();
    matches.forEach(match -> found.add(resolve(match)));
    return found;
  }

  @Override
  public @Nullable Text read() {
    return read(false);
  }

  private @Nullable Text read(boolean history) {
    Content content = fixed != null ? fixed : files().content(path, history);
    if (content instanceof Content.Missing) {
      files().doubtIfRewritten(path.chars());
    }
    return Files.isData(content) ? files().text(content) : null;
  }

  @Override
  public @Nullable String readConfig() {
    if (call.world().run.survey != null && !path.isKnown() && path.knownSuffix().contains("/")) {
      // A folder that is not known is on another machine, whose configuration a survey leaves out.
      return null;
    }
    Text text = read(true);
    if (text != null && !text.isKnown()) {
      boolean unreadable = text.source().startsWith("the file " + this + ",");
      call.unresolved(
          !path.isKnown()
              ? path.explain("the place of its configuration")
              : unreadable ? "it reads " + text.source() : text.explain("the text of " + this));
    }
    return text == null ? null : text.known();
  }

  @Override
  public Data readConfig(Format format) {
    String text = readConfig();
    if (text == null) {
      return Data.MISSING;
    }
    try {
      return call.world().run.parse(format, text, toString());
    } catch (MalformedDataException malformed) {
      call.unresolved(String.valueOf(malformed.getMessage()));
      return Data.MISSING;
    }
  }

  @Override
  public void write(Text text) {
    put(new Content.Literal(text.asOneWord()), false);
  }

  @Override
  public void append(Text text) {
    put(new Content.Literal(text.asOneWord()), true);
  }

  @Override
  public void edit(UnaryOperator<Text> change) {
    files().edit(path, change);
  }

  @Override
  public void copyFrom(FileRef source) {
    WorldFile from = (WorldFile) source;
    Content content = from.fixed != null ? from.fixed : files().content(from.path, false);
    if (!(content instanceof Content.Folder folder)) {
      put(from.data(), false);
    } else if (path.isKnown()) {
      files().copyFolder(folder, from.path.chars(), path.chars());
    }
  }

  @Override
  public void appendFrom(FileRef source) {
    put(((WorldFile) source).data(), true);
  }

  @Override
  public FileRef filtered(UnaryOperator<Text> filter) {
    return new WorldFile(call, NAMELESS, data().filtered(filter));
  }

  @Override
  public void rewrite(Rewrite rewrite) {
    files().rewrite(path, rewrite);
  }

  @Override
  public void mark(String note) {
    World world = call.world();
    world.state = world.state.with(world.state.effects().withMark(path.chars(), note));
  }

  @Override
  public boolean isMarked(String note) {
    return call.world().state.effects().hasMark(path.chars(), note);
  }

  @Override
  public void makeDirectory() {
    files().makeDirectory(path);
  }

  @Override
  public void delete() {
    files().delete(path);
  }

  @Override
  public void alter() {
    if (path.isKnown()) {
      files().world().run.workspace.noteWrite(path.chars());
    }
  }

  private void put(Content content, boolean append) {
    String descriptor = Streams.descriptorOf(path.chars());
    if (descriptor != null) {
      call.world().streams().write(descriptor, content);
    } else if (append) {
      files().append(path, content);
    } else {
      files().write(path, content);
    }
  }

  private boolean isStream() {
    return Streams.descriptorOf(path.chars()) != null;
  }

  private Files files() {
    return call.world().files();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WorldFile file && path.equals(file.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String toString() {
    return path.is("/dev/stdin") ? "standard input" : files().display(path);
  }
}
