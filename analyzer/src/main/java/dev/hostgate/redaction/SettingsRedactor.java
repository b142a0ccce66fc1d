package dev.hostgate.redaction;

import com.google.common.base.CharMatcher;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Redacts a file of ordinary settings, which has too many harmless keys to list. The text stays as
 * it is, but for the logins in URLs and the literal values of names that people give to secrets.
 * Comments are redacted too, since old tokens end up in them.
 */
final class SettingsRedactor {
  /** A user's name alone may be a token. */
  private static final Pattern LOGIN = Pattern.compile("(?i)(?<=http://|https://)[^\\s/\"']*@");

  private static final Pattern HEADER =
      Pattern.compile("(?i)(authorization\"?[ \\t]*[:=][ \\t]*\"?)[a-z]+ [\\w.+/=~-]+");

  /** The option of a .curlrc that holds a login. */
  private static final Pattern USER_OPTION =
      Pattern.compile("(?m)^[ \\t#]*(?:-[uU]|(?:--)?(?:proxy-)?user)[ \\t=:]+\"?[^\\s:@\"]*:.*");

  /** A literal: in quotes with no command in it, a private key over several lines, or one word. */
  private static final String VALUE =
      "(\"-----BEGIN[^\"]*+\"|'-----BEGIN[^']*+'|'[^'\\n]++'"
          + "|\"(?!\\$)(?:[^\"\\\\`$\\n]|\\\\.|\\$(?!\\())++\"|[^\\s\"'`$;&|<>(){}\\[\\]*\\\\]++)";

  private static final Pattern SETTING =
      Pattern.compile("(?<![\\w.-])([\\w.-]++)[\"']?[ \\t]*+(?:=|:(?=[ \\t\"]))[ \\t]*+" + VALUE);

  /** An assignment in sh or zsh, or after fish's {@code set} or csh's {@code setenv}. */
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?:(?<![\\w-]|alias )([A-Za-z_]\\w*+)="
              + "|(?:\\bset(?: -\\S++)*+|\\bsetenv) ([A-Za-z_]\\w*+) )"
              + VALUE);

  private static final Pattern SECRET_ENDING =
      Pattern.compile("(?i).*(token|secret|password|passwd|smtppass)");

  private static final CharMatcher QUOTE = CharMatcher.anyOf("\"'");

  private SettingsRedactor() {}

  /** For {@code key = value} and {@code "key": "value"}, as in INI, TOML, YAML and JSON. */
  static String ofSettings(String text) {
    String rest = withoutLogins(USER_OPTION.matcher(text).replaceAll(""));
    Matcher setting = SETTING.matcher(rest);
    return setting.replaceAll(
        found ->
            isSecretSetting(found.group(1), QUOTE.trimFrom(found.group(2)))
                ? withValue(found, 2, "\"\"")
                : "$0");
  }

  /**
   * For a shell's start-up file. A secret variable is set to the value that it already has, so one
   * that the user passes or lends to a command outlasts a login shell in it.
   */
  static String ofShellScript(String text) {
    return withoutLogins(VARIABLE.matcher(text).replaceAll(SettingsRedactor::redactVariable));
  }

  private static String redactVariable(MatchResult found) {
    boolean isAssignment = found.group(1) != null;
    String name = found.group(isAssignment ? 1 : 2);
    if (!SecretValues.isSecret(name, QUOTE.trimFrom(found.group(3)))) {
      return "$0";
    }
    return withValue(found, 3, isAssignment ? "\"${" + name + "-}\"" : "\"\"");
  }

  /** Several words are rather a command or a sentence, except in a password or a key. */
  private static boolean isSecretSetting(String name, String value) {
    boolean mayBeSecret =
        CharMatcher.whitespace().matchesNoneOf(value)
            || value.startsWith("-----BEGIN")
            || name.matches("(?i).*pass.*");
    boolean namesVariable = SecretNames.isSecret(value) && value.matches("[A-Z_]+");
    boolean isGitCommand = value.startsWith("!") && !name.matches("(?i).*pass.*");
    return mayBeSecret
        && !namesVariable
        && !isGitCommand
        && SecretValues.isSecret(SECRET_ENDING.matcher(name).matches() ? "TOKEN" : name, value);
  }

  private static String withValue(MatchResult found, int group, String value) {
    String before = found.group().substring(0, found.start(group) - found.start());
    return Matcher.quoteReplacement(before + value);
  }

  private static String withoutLogins(String text) {
    return HEADER.matcher(LOGIN.matcher(text).replaceAll("")).replaceAll("$1");
  }
}
