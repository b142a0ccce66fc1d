package dev.hostgate.document;

/** The structured formats. Each library is loaded only when its format is first met. */
public enum DocumentFormat {
  JSON,
  TOML,
  /** Of a stream of documents, the first. */
  YAML;

  /** Nesting beyond this is malformed. */
  static final int MAX_DEPTH = 200;

  /** Parses {@code text}, less a byte order mark. {@code file} is the name to show for it. */
  public DocumentNode parse(String text, String file) throws MalformedDocumentException {
    String body = text.startsWith("\uFEFF") ? text.substring(1) : text;
    try {
      return switch (this) {
        case JSON -> JsonReader.read(body, file);
        case TOML -> TomlReader.read(body, file);
        case YAML -> YamlReader.read(body, file);
      };
    } catch (StackOverflowError tooDeep) {
      // Not every library limits its own recursion.
      throw new MalformedDocumentException(this, file, 0);
    }
  }
}
