package dev.hostgate.document;

/** A file is not valid in its format. No text here quotes a value: the file may hold secrets. */
public class MalformedDocumentException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String fault;

  /** {@code line} and {@code column} count from 1, and are 0 if they are not known. */
  MalformedDocumentException(DocumentFormat format, String file, int line, int column) {
    this(
        format,
        file,
        line,
        "is not valid " + format + (line > 0 ? " at line " + line + ", column " + column : ""));
  }

  MalformedDocumentException(DocumentFormat format, String file, int line, String fault) {
    super(file + (line > 0 ? ":" + line : "") + " is not valid " + format);
    this.fault = fault;
  }

  /** Returns words that complete "the file …", such as "is not valid YAML at line 3, column 7". */
  public final String fault() {
    return fault;
  }
}
