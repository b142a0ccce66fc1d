package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Bytes;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The ways in which a server may echo a host's secrets, each with what the command gets instead. It
 * is used on the run's one event loop.
 */
final class SecretForms {
  /** A shorter password could be part of any download, which must arrive as it is. */
  private static final int LEAST_IN_BODY = 8;

  private static final int MAX_FORMS = 64;

  /**
   * A secret and its replacement. They have the same length, so the sizes in a reply stay correct.
   */
  static final class Form {
    final byte[] secret;
    final byte[] substitute;

    /**
     * Horspool's shift table: for the last byte of a mismatch, the least distance to the next
     * match.
     */
    final int[] skips = new int[256];

    Form(String text, String placeholder) {
      secret = text.getBytes(ISO_8859_1);
      substitute =
          Strings.padEnd(StringUtils.left(placeholder, secret.length), secret.length, '0')
              .getBytes(ISO_8859_1);
      Arrays.fill(skips, secret.length);
      for (int at = 0; at < secret.length - 1; at++) {
        skips[Byte.toUnsignedInt(secret[at])] = secret.length - 1 - at;
      }
    }
  }

  private final Map<String, Form> all = new LinkedHashMap<>();
  private final List<Form> inBodies = new ArrayList<>();

  /** Adds a secret as it is, and as it would appear in a URL or in JSON. */
  void addSecret(String secret, String placeholder) {
    add(HostCredentials.asSent(secret), placeholder);
    add(URLEncoder.encode(secret, UTF_8), placeholder);
    String json = new String(JsonStringEncoder.getInstance().quoteAsUTF8(secret), ISO_8859_1);
    add(json, placeholder);
    add(json.replace("/", "\\/"), placeholder);
  }

  /** Adds the text of Basic authentication that hostgate sends by itself. */
  void addLogin(String encoded) {
    byte[] login = Base64.getDecoder().decode(encoded);
    Arrays.fill(login, Bytes.indexOf(login, (byte) ':') + 1, login.length, (byte) 'x');
    String blanked = Base64.getEncoder().encodeToString(login);
    boolean userIsSecret = all.keySet().stream().anyMatch(new String(login, ISO_8859_1)::contains);
    addLogin(encoded, userIsSecret ? "" : blanked);
  }

  /**
   * Adds a login within a limit, since the command chooses the user name and could ask for any
   * number.
   */
  void addLogin(String encoded, String asCommandSent) {
    if (all.size() >= MAX_FORMS
        && !all.containsKey(CharMatcher.is('=').trimTrailingFrom(encoded))) {
      throw new IllegalStateException("a placeholder was sent under too many names");
    }
    add(CharMatcher.is('=').trimTrailingFrom(encoded), asCommandSent);
  }

  private void add(String text, String placeholder) {
    if (!text.isEmpty() && !all.containsKey(text)) {
      Form form = new Form(text, placeholder);
      all.put(text, form);
      if (text.length() >= LEAST_IN_BODY) {
        inBodies.add(form);
      }
    }
  }

  List<Form> inBodies() {
    return inBodies;
  }

  /**
   * Replaces the secrets in the value of a reply's header. A short password counts only as a whole
   * word.
   */
  String withoutSecrets(String value, boolean shortToo) {
    String clean = value;
    for (Map.Entry<String, Form> form : all.entrySet()) {
      String text = form.getKey();
      if (clean.contains(text) && (shortToo || text.length() >= LEAST_IN_BODY)) {
        String edge = text.length() < LEAST_IN_BODY ? "\\b" : "";
        clean =
            clean.replaceAll(
                edge + Pattern.quote(text) + edge,
                Matcher.quoteReplacement(new String(form.getValue().substitute, ISO_8859_1)));
      }
    }
    return clean;
  }
}
