package dev.hostgate.tool.code;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.value.PartialString;
import org.jspecify.annotations.Nullable;

/** Reads one program's code and data within the limits. What is beyond them stays unread. */
final class SourceFiles {
  static final int MAX_FILE = 256 << 10;
  static final int MAX_TOTAL = 512 << 10;
  static final int MAX_FILES = 64;

  private static final int CHARACTERS_PER_STEP = 128;

  private final ToolCall call;
  private int characters;
  private int files;

  SourceFiles(ToolCall call) {
    this.call = call;
  }

  boolean hasRoom() {
    return call.readsScriptFiles() && files < MAX_FILES && characters < MAX_TOTAL;
  }

  @Nullable PartialString read(FileRef file) {
    boolean readable = hasRoom() && file.path().isKnown() && file.isFile();
    PartialString text = readable ? file.read() : null;
    return text != null && admits(text) ? text : null;
  }

  /** Counts a text, and tells whether it is small enough to parse. */
  boolean admits(PartialString text) {
    files++;
    characters += Math.min(text.length(), MAX_FILE);
    if (text.length() > MAX_FILE || characters > MAX_TOTAL) {
      return false;
    }
    for (int charged = 0; charged < text.length(); charged += CHARACTERS_PER_STEP) {
      call.step();
    }
    return true;
  }

  /** Reads a data file. Unlike a tool's configuration, one that cannot be read is no finding. */
  DocumentNode read(FileRef file, DocumentFormat format) {
    return parse(read(file), format);
  }

  static DocumentNode parse(@Nullable PartialString text, DocumentFormat format) {
    try {
      return text == null || !text.isKnown()
          ? DocumentNode.MISSING
          : format.parse(text.chars(), "");
    } catch (MalformedDocumentException malformed) {
      return DocumentNode.MISSING;
    }
  }

  /** A missing file gives an unknown value, since the code may have made it. */
  CodeValue exists(CodeValue path) {
    String name = CodeValues.known(path);
    boolean present =
        name != null
            && !name.isEmpty()
            && call.knowsMachine()
            && call.file(name).presence() == FileRef.Presence.PRESENT;
    return present ? CodeValue.Constant.TRUE : CodeValue.UNKNOWN;
  }

  /** Returns the text of a value that stands for a file, and any other value as it is. */
  CodeValue force(CodeValue value) {
    if (!(value instanceof CodeValue.FileText file)) {
      return value;
    }
    PartialString text = read(file.file());
    return text == null ? CodeValue.UNKNOWN : CodeValues.string(text);
  }
}
