package dev.hostgate.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Makes the text that a command sees in place of a secret that is lent to it. */
public final class SecretPlaceholders {
  /**
   * The prefix that tells a token's kind, as {@code ghp_} or {@code sk-ant-api03-} does. Tools
   * check it.
   */
  private static final Pattern KIND = Pattern.compile("([a-z]{2,6}\\d{0,2}[-_]){1,3}(?=.{20})");

  private static final List<String> ALPHABETS =
      List.of("0123456789", "abcdef", "ghijklmnopqrstuvwxyz", "ABCDEF", "GHIJKLMNOPQRSTUVWXYZ");

  /**
   * Matches a secret that was generated at random. Only such a secret may reveal its shape or a
   * digest.
   */
  private static final Pattern GENERATED =
      Pattern.compile("(?=.{24}).*\\p{Alnum}{5,}[A-Z0-9]\\p{Alnum}{6,}.*");

  /** A shorter placeholder could occur in a header by chance. */
  private static final int LEAST = 12;

  private SecretPlaceholders() {}

  /**
   * Returns text with the secret's prefix, its length in UTF-8 and its kinds of character. The
   * placeholder of a token is always the same, since agents ask about a key that they have not seen
   * before.
   */
  public static String of(String secret) {
    boolean token = GENERATED.matcher(secret).matches();
    Random random =
        token
            ? new Random(Hashing.sha256().hashString(secret, UTF_8).asLong())
            : new SecureRandom();
    Matcher kind = KIND.matcher(secret);
    StringBuilder text = new StringBuilder(token && kind.lookingAt() ? kind.group() : "");
    String rest = secret.substring(text.length());
    StringBuilder used = new StringBuilder();
    for (String alphabet : ALPHABETS) {
      used.append(StringUtils.containsAny(rest, alphabet.toCharArray()) ? alphabet : "");
    }
    String letters = used.isEmpty() ? ALPHABETS.get(0) : used.toString();
    // The dots of a JWT and the dashes of a UUID are part of its shape, and a password's are not.
    for (byte next : rest.getBytes(UTF_8)) {
      boolean mark = token && (next == '.' || next == '-' || next == '=');
      text.append(mark ? (char) next : letters.charAt(random.nextInt(letters.length())));
    }
    while (text.length() < LEAST) {
      text.append(letters.charAt(random.nextInt(letters.length())));
    }
    return text.toString();
  }
}
