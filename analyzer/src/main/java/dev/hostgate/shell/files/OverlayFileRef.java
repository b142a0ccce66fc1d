package dev.hostgate.shell.files;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.FileRef.Presence;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A path as one {@link ShellCall} sees it. Two are equal when their paths are. */
public final class OverlayFileRef implements FileRef {
  private static final PartialString NAMELESS = PartialString.unknown("a filter's output");

  private final ShellCall call;
  private final PartialString path;

  /** The content of a file that has no path, such as a filter's output; otherwise null. */
  private final @Nullable WrittenContent fixed;

  public OverlayFileRef(ShellCall call, PartialString path) {
    this(call, path, null);
  }

  private OverlayFileRef(ShellCall call, PartialString path, @Nullable WrittenContent fixed) {
    this.call = call;
    this.path = path;
    this.fixed = fixed;
  }

  /** Returns what a program that reads this file gets. */
  public WrittenContent data() {
    return fixed != null ? fixed : files().data(path);
  }

  @Override
  public PartialString path() {
    return path;
  }

  @Override
  public String name() {
    return DiskSnapshot.name(path.chars());
  }

  @Override
  public FileRef resolve(PartialString child) {
    return new OverlayFileRef(call, files().absolute(path, child));
  }

  @Override
  public @Nullable FileRef parent() {
    return path.isKnown() && !path.is("/")
        ? new OverlayFileRef(call, PartialString.of(DiskSnapshot.parent(path.chars())))
        : null;
  }

  @Override
  public boolean exists() {
    return !path.isKnown()
        || isStream()
        || !(files().kind(path.chars()) instanceof WrittenContent.Missing);
  }

  @Override
  public Presence presence() {
    return !path.isKnown() || isStream() ? Presence.UNKNOWN : files().presence(path.chars());
  }

  @Override
  public List<PartialString> possibleTexts() {
    return !path.isKnown() || isStream()
        ? List.of(files().text(data()))
        : files().texts(path.chars());
  }

  @Override
  public boolean isDirectory() {
    return !path.isKnown()
        || (!isStream() && files().kind(path.chars()) instanceof WrittenContent.Folder);
  }

  @Override
  public boolean isFile() {
    return !path.isKnown() || isStream() || FileOverlay.isData(files().kind(path.chars()));
  }

  @Override
  public List<FileRef> glob(String pattern) {
    List<String> matches = GlobMatcher.matches(call.execution(), path, pattern);
    if (matches == null) {
      return List.of(resolve(PartialString.unknown("the files that a pattern matches")));
    }
    List<FileRef> found = new ArrayList<>();
    matches.forEach(match -> found.add(resolve(match)));
    return found;
  }

  @Override
  public @Nullable PartialString read() {
    return read(false);
  }

  private @Nullable PartialString read(boolean history) {
    WrittenContent content = fixed != null ? fixed : files().content(path, history);
    if (content instanceof WrittenContent.Missing) {
      files().reportIfOutdated(path.chars());
    }
    return FileOverlay.isData(content) ? files().text(content) : null;
  }

  @Override
  public @Nullable String readConfig() {
    if (!call.execution().context.handlers.files().readsConfig(path)) {
      return null;
    }
    PartialString text = read(true);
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
  public DocumentNode readConfig(DocumentFormat format) {
    String text = readConfig();
    if (text == null) {
      return DocumentNode.MISSING;
    }
    try {
      return call.execution().context.parse(format, text, toString());
    } catch (MalformedDocumentException malformed) {
      call.unresolved(String.valueOf(malformed.getMessage()));
      return DocumentNode.MISSING;
    }
  }

  @Override
  public void write(PartialString text) {
    put(new WrittenContent.Literal(text.asOneWord()), false);
  }

  @Override
  public void append(PartialString text) {
    put(new WrittenContent.Literal(text.asOneWord()), true);
  }

  @Override
  public void edit(UnaryOperator<PartialString> change) {
    files().edit(path, change);
  }

  @Override
  public void copyFrom(FileRef source) {
    OverlayFileRef from = (OverlayFileRef) source;
    WrittenContent content = from.fixed != null ? from.fixed : files().content(from.path, false);
    if (!(content instanceof WrittenContent.Folder folder)) {
      put(from.data(), false);
    } else if (path.isKnown()) {
      files().copyFolder(folder, from.path.chars(), path.chars());
    }
  }

  @Override
  public void appendFrom(FileRef source) {
    put(((OverlayFileRef) source).data(), true);
  }

  @Override
  public FileRef filtered(UnaryOperator<PartialString> filter) {
    return new OverlayFileRef(call, NAMELESS, data().filtered(filter));
  }

  @Override
  public void rewrite(TreeChange treeChange) {
    files().changeTree(path, treeChange);
  }

  @Override
  public void mark(String note) {
    ExecutionPath execution = call.execution();
    execution.state = execution.state.with(execution.state.effects().withMark(path.chars(), note));
  }

  @Override
  public boolean isMarked(String note) {
    return call.execution().state.effects().hasMark(path.chars(), note);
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
      files().execution().context.workspace.noteWrite(path.chars());
    }
  }

  private void put(WrittenContent content, boolean append) {
    String descriptor = DescriptorStreams.descriptorOf(path.chars());
    if (descriptor != null) {
      new DescriptorStreams(call.execution()).write(descriptor, content);
    } else if (append) {
      files().append(path, content);
    } else {
      files().write(path, content);
    }
  }

  private boolean isStream() {
    return DescriptorStreams.descriptorOf(path.chars()) != null;
  }

  private FileOverlay files() {
    return new FileOverlay(call.execution());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OverlayFileRef file && path.equals(file.path);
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
