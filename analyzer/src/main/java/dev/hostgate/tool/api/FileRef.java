package dev.hostgate.tool.api;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A path as a program sees it: the disk, overlaid with what the command has written so far. Nothing
 * is really written. The path itself may be unknown; then it {@link #exists}, is both a file and a
 * folder, and holds unknown text, so that a search for configuration ends as unresolved.
 */
public interface FileRef {
  /** Whether anything is at a path. */
  enum Presence {
    PRESENT,
    ABSENT,
    UNKNOWN
  }

  /** Returns the absolute path. */
  PartialString path();

  /** Returns the last part of the path. */
  String name();

  /** Resolves a relative path against this folder; an absolute one stands as it is. */
  FileRef resolve(PartialString path);

  default FileRef resolve(String path) {
    return resolve(PartialString.of(path));
  }

  /** Returns null for the root and for an unknown path. */
  @Nullable FileRef parent();

  /** Returns this folder and those above it, nearest first. */
  default List<FileRef> upward() {
    List<FileRef> folders = new ArrayList<>();
    for (FileRef at = this; at != null; at = at.parent()) {
      folders.add(at);
    }
    return folders;
  }

  /** Returns the nearest file of that name in this folder or one above it. */
  default @Nullable FileRef findUpward(String name) {
    for (FileRef folder : upward()) {
      FileRef file = folder.resolve(name);
      if (file.exists()) {
        return file;
      }
    }
    return null;
  }

  /** Tells whether anything is there. After a removal, which may fail, both answers are given. */
  boolean exists();

  /** Like {@link #exists}, with one answer only, for a model that asks about many files. */
  Presence presence();

  /** Like {@link #read}, but returns all texts at once. A missing file has none. */
  List<PartialString> possibleTexts();

  boolean isDirectory();

  /** Tells whether something other than a folder is there. */
  boolean isFile();

  /** Returns the files that a shell pattern such as {@code conf.d/*.conf} matches, sorted. */
  List<FileRef> glob(String pattern);

  /**
   * Reads data, such as a list of URLs. Returns null if the file is missing, and a text with holes
   * if it cannot be read or the command wrote unknown text to it.
   */
  @Nullable PartialString read();

  /**
   * Reads a network tool's configuration. Returns null if the file is missing; also if it is not
   * wholly known, after reporting that as unresolved. If the command changed the file, the model is
   * called with the old contents as well as the new, unless {@link ToolCall#successConfirmsWrites}
   * rules the old out.
   */
  @Nullable String readConfig();

  /** Like {@link #readConfig()}; a malformed file is reported as unresolved, too. */
  DocumentNode readConfig(DocumentFormat format);

  void write(PartialString text);

  void append(PartialString text);

  /**
   * Rewrites the file, as {@code git config} does. {@code change} gets each possible known text (""
   * if the file is missing); unknown text stays unknown.
   */
  void edit(UnaryOperator<PartialString> change);

  /** Gives this path the contents of a file or folder. */
  void copyFrom(FileRef source);

  void appendFrom(FileRef source);

  /** Returns a nameless file with this one's text after {@code filter}, run when it is needed. */
  FileRef filtered(UnaryOperator<PartialString> filter);

  /**
   * Says that any number of files below this folder may change. A later reader is shown the old and
   * the new contents, and is opaque where the new ones cannot be known.
   */
  void rewrite(TreeChange rewrite);

  /** Leaves a note on this path for the models of later commands. No file holds it. */
  void mark(String note);

  /** Tells whether an earlier command may have left this note. */
  boolean isMarked(String note);

  void makeDirectory();

  void delete();

  /** Notes a change that cannot affect any destination, so that a blocked write is explained. */
  void alter();

  /** Returns {@code file:line}, for a derivation. */
  default String at(int line) {
    return this + ":" + line;
  }

  /** Returns the path for a person: relative to the working folder or {@code ~} where it can be. */
  @Override
  String toString();
}
