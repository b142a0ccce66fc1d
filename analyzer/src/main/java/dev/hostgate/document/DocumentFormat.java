package dev.hostgate.document;

/** The structured formats. Each library is loaded only when its format is first met. */
public enum DocumentFormat {
  /** With comments and trailing commas. */
  JSON,
  TOML,
  /** Of a stream of documents, the first. */
  YAML;

  /** Nesting beyond this is malformed. */
  static final int MAX_DEPTH = 200;

  /** Parses {@code text}, less a byte order mark. {@code file} is the name to show for it. */
  public DocumentNode parse(String text, String file) throws MalformedDocumentException {
    String body = DecodedText.withoutMark(text);
    try {
      return switch (this) {
        case JSON -> JsonReader.COMMENTS_AND_TRAILING_COMMAS.read(body, file);
        case TOML -> TomlReader.read(body, file);
        case YAML -> YamlReader.first(body, file);
      };
    } catch (StackOverflowError tooDeep) {
      // Not every library limits its own recursion.
      throw new MalformedDocumentException(
          this, file, 0, "is too large or too deeply nested to be analysed");
    }
  }
}
