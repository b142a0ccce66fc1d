package dev.hostgate.document;

/** A file is not valid in its format. The message quotes nothing: the file may hold secrets. */
public final class MalformedDocumentException extends Exception {
  private static final long serialVersionUID = 1L;

  MalformedDocumentException(DocumentFormat format, String file, int line) {
    super(file + (line > 0 ? ":" + line : "") + " is not valid " + format);
  }
}
