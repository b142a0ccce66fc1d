package dev.hostgate.credential;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.data.Format;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How the stand-in of one kind of file is made: by keeping the keys known to be harmless. */
final class Recipe {
  /** No parser accepts this, so the tool stops as it would have, and so does the analysis. */
  static final String MALFORMED = "{[ hostgate hides this file, and could not parse the real one\n";

  private static final String SETTINGS = "settings";
  private static final int MAX_REMEMBERED = 16;

  private final String format;
  private final List<String> harmless;

  /** Stand-ins by the text they were made from, so that a resident JVM parses each file once. */
  private final Map<String, String> remembered = new ConcurrentHashMap<>();

  Recipe(String format, List<String> harmless) {
    this.format = format;
    this.harmless = List.copyOf(harmless);
  }

  boolean isSsh() {
    return format.equals("ssh");
  }

  /** Tells whether the file is one of ordinary settings, which seldom holds a credential. */
  boolean isForSettings() {
    return format.equals(SETTINGS);
  }

  /** Returns the text of a file, which Windows may have saved. */
  static String decode(byte[] bytes) {
    boolean wide = bytes.length > 1 && bytes[0] + bytes[1] == -3 && bytes[0] < 0 && bytes[1] < 0;
    String text = new String(bytes, wide ? UTF_16 : UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  String standIn(String text, Map<String, String> environment) {
    String standIn = remembered.get(text);
    if (standIn == null) {
      standIn = make(text, new Sieve(harmless, environment));
      standIn = standIn == null ? MALFORMED : standIn;
      // Only a reference to a variable makes the result depend on the environment.
      if (!text.contains("${")) {
        if (remembered.size() >= MAX_REMEMBERED) {
          remembered.clear();
        }
        remembered.put(text, standIn);
      }
    }
    return standIn;
  }

  private @Nullable String make(String text, Sieve sieve) {
    return switch (format) {
      case "npmrc" -> LineStandIn.npmrc(text, sieve);
      case "words" -> LineStandIn.words(text, sieve);
      case "ini" -> LineStandIn.ini(text, sieve, true);
      case "properties" -> LineStandIn.ini(text, sieve, false);
      case SETTINGS -> LineStandIn.withoutLogins(text);
      case "ssh" -> SshStandIn.of(text, sieve);
      case "json" -> TreeStandIn.of(Format.JSON, text, sieve);
      case "yaml" -> TreeStandIn.of(Format.YAML, text, sieve);
      case "xml" -> XmlStandIn.of(text, sieve);
      default -> throw new IllegalStateException("no stand-in has the format " + format);
    };
  }
}
