package dev.hostgate.report;

import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the credentials in shell text, so that they can be hidden when it is shown. It matches
 * patterns instead of parsing, and so also works inside {@code bash -c '…'}, in heredocs and after
 * a syntax error. Command substitutions and plain variables stay visible, since they are code and
 * not secrets.
 */
public final class SecretMasking {
  /** What is shown in place of a credential, whatever its length. */
  static final String MASK = "***";

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(?:token|secret|password|passwd|passphrase|authorization|cookie|credentials?|bearer"
              + "|(?:api|access|secret|private|[_-])[_-]?key(?:_base)?"
              + "|(?:^|[_-])(?:pass|pat|auth)|_pwd)(?:_?\\d+)?$");
  private static final Pattern NOT_A_VALUE_OPTION = Pattern.compile("--(?:no|ask|with|use)-.*");
  private static final Pattern SCHEME_WORD = Pattern.compile("(?i)(?:bearer|basic|token|digest) +");
  private static final Pattern VARIABLE = Pattern.compile("[\"\\\\]*+\\$\\{?\\w++}?[\"\\\\]*+");
  private static final Pattern NOT_A_LOGIN = Pattern.compile("[\"']?(?:\\+|\\d+:\\d+$|\\w+://)");
  private static final Pattern FALLBACK = Pattern.compile(":[-=]([^}$`\\n]*+)");
  private static final Set<String> LOGIN_OPTIONS = Set.of("--user", "--proxy-user", "--auth");
  private static final int MAX_NAME_LENGTH = 80;

  private final String text;
  private final WordBounds words;
  private final BitSet hidden = new BitSet();

  /** The short option that takes a password in the program last named; empty if none does. */
  private String passwordOption = "";

  private SecretMasking(String text) {
    this.text = text;
    this.words = new WordBounds(text);
  }

  /** Returns the text with each credential replaced by three stars. It escapes nothing. */
  public static String mask(String text) {
    BitSet hidden = find(text);
    StringBuilder out = new StringBuilder();
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      out.append(text, shown, at).append(MASK);
      shown = hidden.nextClearBit(at);
    }
    return out.append(text, shown, text.length()).toString();
  }

  /** Returns the indices of the characters to hide. */
  static BitSet find(String text) {
    SecretMasking secrets = new SecretMasking(text);
    secrets.scanUrls();
    secrets.scanNames();
    return secrets.hidden;
  }

  private void scanUrls() {
    int start = 0;
    while (start < text.length()) {
      int end = start;
      while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
        end++;
      }
      start = Math.max(end, url(start, text.substring(start, end))) + 1;
    }
  }

  /** Hides the user parts and the query in one blank-separated word; returns where it stopped. */
  private int url(int offset, String word) {
    int scheme = word.indexOf("://");
    if (scheme < 0) {
      bareLogin(offset, word);
    }
    for (int at = scheme; at >= 0; ) {
      int next = word.indexOf("://", at + 3);
      userInfo(offset + at + 3, word.substring(at + 3, next < 0 ? word.length() : next));
      at = next;
    }
    int query = word.indexOf('?');
    if (query < 0 && scheme >= 0 && word.lastIndexOf('=') > word.indexOf('#')) {
      // A fragment with parameters, which is how OAuth hands back a token.
      query = word.indexOf('#');
    }
    boolean inUrl = query > 0 && ((scheme >= 0 && scheme < query) || word.indexOf('=', query) > 0);
    if (!inUrl || "${:".indexOf(word.charAt(query - 1)) >= 0) {
      return offset;
    }
    return hide(
        offset + query + 1, words.valueEnd(offset + query + 1, WordBounds.openQuote(word, query)));
  }

  private void userInfo(int offset, String url) {
    int slash = url.indexOf('/');
    String authority = slash < 0 ? url : url.substring(0, slash);
    int at = authority.lastIndexOf('@');
    int colon = authority.indexOf(':');
    if (at < 0 && colon > 0 && !authority.substring(colon + 1).matches("\\d*|\\$.*|.*].*")) {
      // This is not a port, so it is a password that contains a slash.
      at = url.indexOf('@');
    }
    if (at > 0 && !url.startsWith("git@")) {
      hide(offset, offset + at);
    }
  }

  /** Handles {@code user:password@host}, which curl and proxy variables take without a scheme. */
  private void bareLogin(int offset, String word) {
    int at = word.lastIndexOf('@');
    int colon = word.indexOf(':');
    boolean login =
        colon > 0
            && at > colon + 1
            && isNameCharacter(word.charAt(colon - 1))
            && "/-+".indexOf(word.charAt(colon + 1)) < 0
            && !word.startsWith("sha256:", at + 1);
    if (login) {
      hide(offset + colon + 1, offset + at);
    }
  }

  private void scanNames() {
    int start = 0;
    while (start < text.length()) {
      int end = start;
      while (end < text.length() && isNameCharacter(text.charAt(end))) {
        end++;
      }
      if (end > start) {
        start = Math.max(end, name(start, end));
      } else if (";|&\n".indexOf(text.charAt(start++)) >= 0 && !text.startsWith("\\", start - 2)) {
        passwordOption = "";
      }
    }
  }

  /** Hides the value that follows a name or an option, if it is secret; returns its end. */
  private int name(int start, int end) {
    String name = text.substring(Math.max(start, end - MAX_NAME_LENGTH), end);
    switch (name) {
      case "sshpass", "mysql", "mariadb", "mysqldump", "mysqladmin", "mongosh", "login" ->
          passwordOption = "-p";
      case "redis-cli", "http", "https" ->
          passwordOption = text.startsWith(":", end) ? passwordOption : "-a";
      default -> {}
    }
    if (text.startsWith("$", start - 1) || text.startsWith("${", start - 2)) {
      return isSecret(name) ? fallback(end) : end;
    }
    if (!passwordOption.isEmpty() && text.startsWith(passwordOption, start)) {
      passwordOption = "";
      int from = end == start + 2 ? words.afterBlanks(end) : start + 2;
      return from > end && text.startsWith("-", from) ? end : value(from);
    }
    if (LOGIN_OPTIONS.contains(name) || isUserOption(name)) {
      return login(text.startsWith("=", end) ? end + 1 : words.afterBlanks(end));
    }
    if (text.startsWith("-u", start) && text.startsWith(":", end)) {
      return login(start + 2);
    }
    return isFollowedByValue(end) && isSecret(name)
        ? namedValue(name.toLowerCase(Locale.ROOT), start, end)
        : end;
  }

  private static boolean isSecret(String name) {
    return SECRET_NAME.matcher(name).find();
  }

  /** Hides the default of <code>${TOKEN:-default}</code>, whose name ends at {@code end}. */
  private int fallback(int end) {
    Matcher fallback = FALLBACK.matcher(text).region(end, text.length());
    return fallback.lookingAt() ? hide(fallback.start(1), fallback.end(1)) : end;
  }

  private boolean isFollowedByValue(int end) {
    return end < text.length() && "=: \t\"'\\".indexOf(text.charAt(end)) >= 0;
  }

  /** Tells whether the name is {@code -u} or {@code -U}, alone or last in a cluster. */
  private static boolean isUserOption(String name) {
    return name.startsWith("-")
        && !name.startsWith("--")
        && (name.endsWith("u") || name.endsWith("U"));
  }

  private int namedValue(String name, int start, int end) {
    int after = end;
    while (after < text.length() && "\"'\\".indexOf(text.charAt(after)) >= 0) {
      after++;
    }
    int sign = words.afterBlanks(after);
    if (text.startsWith("=", sign)) {
      // Outside the shell's own NAME=value, only a string is a secret: not token = next(), or a==1.
      int from = sign == after ? sign + 1 : words.afterBlanks(sign + 1);
      boolean literal = sign == after ? !text.startsWith("=", from) : words.isQuoteAt(from);
      return literal ? value(from) : end;
    }
    if (text.startsWith(":", sign)) {
      int from = words.afterBlanks(sign + 1);
      // Without a blank after the colon, a plain word is more likely a host, as in auth:8080.
      boolean field = from > sign + 1 || after > end || name.matches(".*-.*|authorization|cookie");
      return !field || name.equals("pass") ? end : after > end ? value(from) : header(start, from);
    }
    boolean takesValue =
        name.startsWith("--") ? !NOT_A_VALUE_OPTION.matcher(name).matches() : name.contains("_");
    return takesValue && after == end && sign > end && !text.startsWith("-", sign)
        ? value(sign)
        : end;
  }

  private int header(int nameStart, int from) {
    Matcher scheme = SCHEME_WORD.matcher(text).region(from, text.length());
    int start = scheme.lookingAt() ? scheme.end() : from;
    char before = nameStart == 0 ? ' ' : text.charAt(nameStart - 1);
    return hide(start, words.valueEnd(start, WordBounds.isQuote(before) ? before : 0));
  }

  private int login(int start) {
    int end = words.valueEnd(start, (char) 0);
    String login = text.substring(start, end);
    int colon = login.indexOf(':');
    if (colon < 0 || NOT_A_LOGIN.matcher(login).lookingAt()) {
      return end;
    }
    // Without a real password, the user name is an API key.
    boolean keyAsUser =
        login.substring(colon + 1).matches("(?i)(x|x-oauth-basic|api_token)?[\"']?");
    return keyAsUser ? hide(start, start + colon) : hide(start + colon + 1, end);
  }

  private int value(int start) {
    return hide(start, words.valueEnd(start, (char) 0));
  }

  /** Hides a range, less the quotes around it, and returns its end. */
  private int hide(int start, int end) {
    if (!VARIABLE.matcher(text).region(start, end).matches()) {
      int from = start < end && WordBounds.isQuote(text.charAt(start)) ? start + 1 : start;
      int to = from < end && WordBounds.isQuote(text.charAt(end - 1)) ? end - 1 : end;
      hidden.set(from, to);
    }
    return end;
  }

  private static boolean isNameCharacter(char c) {
    return c < 0x80 && (Character.isLetterOrDigit(c) || c == '_' || c == '-');
  }
}
