package dev.hostgate.redaction;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.IniReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the redacted copy of one kind of file, by keeping the keys known to be harmless. */
final class RedactionRule {
  /** No parser accepts this, so the tool stops as it would have, and so does the analysis. */
  static final String MALFORMED = "{[ hostgate hides this file, and could not parse the real one\n";

  private static final String SETTINGS = "settings";
  private static final String SHELL = "shell";
  private static final int MAX_REMEMBERED = 16;

  private final String format;
  private final List<String> harmless;

  /**
   * Redacted copies by the text they were made from, so that a resident JVM parses each file once.
   */
  private final Map<String, String> remembered = new ConcurrentHashMap<>();

  RedactionRule(String format, List<String> harmless) {
    this.format = format;
    this.harmless = List.copyOf(harmless);
  }

  boolean isSsh() {
    return format.equals("ssh");
  }

  /** Tells whether the file is one of ordinary settings, which seldom holds a credential. */
  boolean isForSettings() {
    return format.equals(SETTINGS) || format.equals(SHELL);
  }

  String redact(String text, Map<String, String> environment) {
    String redacted = remembered.get(text);
    if (redacted == null) {
      redacted = make(text, new SafeKeyFilter(harmless, environment));
      redacted = redacted == null ? MALFORMED : redacted;
      // Only a reference to a variable makes the result depend on the environment.
      if (isForSettings() || !text.contains("${")) {
        if (remembered.size() >= MAX_REMEMBERED) {
          remembered.clear();
        }
        remembered.put(text, redacted);
      }
    }
    return redacted;
  }

  private @Nullable String make(String text, SafeKeyFilter filter) {
    return switch (format) {
      case "npmrc" -> LineRedactor.npmrc(text, filter);
      case "words" -> LineRedactor.words(text, filter);
      case "ini" -> LineRedactor.ini(text, filter, IniReader.PYTHON);
      case "properties" -> LineRedactor.ini(text, filter, IniReader.PROPERTIES);
      case SETTINGS -> SettingsRedactor.ofSettings(text);
      case SHELL -> SettingsRedactor.ofShellScript(text);
      case "ssh" -> SshConfigRedactor.of(text, filter);
      case "json" -> DocumentRedactor.of(DocumentFormat.JSON, text, filter);
      case "yaml" -> DocumentRedactor.of(DocumentFormat.YAML, text, filter);
      case "xml" -> XmlRedactor.of(text, filter);
      default -> throw new IllegalStateException("no redacted copy has the format " + format);
    };
  }
}
