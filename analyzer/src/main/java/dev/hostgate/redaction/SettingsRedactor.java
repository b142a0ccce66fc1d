package dev.hostgate.redaction;

import com.google.common.base.CharMatcher;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Redacts a file of ordinary settings, which has too many harmless keys to list. The text stays as
 * it is, but for the logins in URLs and the literal values of names that people give to secrets.
 * Comments are redacted too, since old tokens end up in them.
 */
final class SettingsRedactor {
  /** A user's name alone may be a token. */
  private static final Pattern LOGIN = Pattern.compile("(?i)(?<=http://|https://)[^\\s/\"']*@");

  /** A login whose secret comes from a variable, or a script's arguments in a query. */
  private static final Pattern LOGIN_FROM_VARIABLE =
      Pattern.compile("(?:.*[:=])?\\$(?:\\{\\w+}|[A-Z_]*)@");

  /** The login of any other URL, such as a database's, and the host after it. */
  private static final Pattern LOGIN_AND_HOST =
      Pattern.compile("(?<=://)([^\\s/\"']*@)([^\\s/\"']*+)");

  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)(authorization(?:\\\\?\")?[ \\t]*[:=][ \\t]*(?:\\\\?\")?)[a-z]+ [\\w.+/=~-]+");

  /** The option of a .curlrc that holds a login. */
  private static final Pattern USER_OPTION =
      Pattern.compile("(?m)^[ \\t#]*(?:-[uU]|(?:--)?(?:proxy-)?user)[ \\t=:]+\"?[^\\s:@\"]*:.*");

  /** A literal: in quotes with no command in it, a private key over several lines, or one word. */
  private static final String VALUE =
      "(\"-----BEGIN[^\"]*+\"|'-----BEGIN[^']*+'|'[^'\\n]++'"
          + "|\"(?![$,])(?:[^\"\\\\`$\\n]|\\\\.|\\$(?!\\())++\"|[^\\s\"'`$;&|<>(){}\\[\\]*\\\\]++)";

  /** A name and what leads to its value: a delimiter, or the comma after an option in a list. */
  private static final Pattern SETTING_NAME =
      Pattern.compile(
          "(?<![\\w.-])(?:(?<option>--[\\w-]++)\",\\s*+(?=\"[^-])|(?<key>[\\w.-]++)"
              + "(?<quote>\\\\?[\"'])?[ \\t]*+(?:=|:(?=[ \\t\"\\\\]))[ \\t]*+)");

  /** Within a string, a value's own quotes are escaped. */
  private static final Pattern SETTING_VALUE =
      Pattern.compile("\\\\\"[^\"\\\\$\\n]++\\\\\"|" + VALUE);

  /** Values that are no secret whatever their name: a limit, or a reference of OpenCode's. */
  private static final Pattern HARMLESS_VALUE = Pattern.compile("null|\\d{1,9}|\\{(?:env|file):.*");

  /** A value that says where a secret is. Base64 may start with a slash, but hardly like this. */
  private static final Pattern PATH =
      Pattern.compile("(?:~|/(?:home|Users|etc|opt|run|tmp|usr|var))/.*");

  /** An assignment in sh or zsh, or after fish's {@code set} or csh's {@code setenv}. */
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?:(?<![\\w-]|alias )([A-Za-z_]\\w*+)="
              + "|(?:\\bset(?: -\\S++)*+|\\bsetenv) ([A-Za-z_]\\w*+) )"
              + VALUE);

  private static final Pattern SECRET_ENDING =
      Pattern.compile(
          "(?i).*(token|secret|password|passwd|smtppass|bearer|(api|access|secret)key)");

  private static final CharMatcher QUOTE = CharMatcher.anyOf("\"'\\");

  private SettingsRedactor() {}

  /**
   * For {@code key = value} and {@code "key": "value"}, as in INI, TOML, YAML and JSON. The search
   * goes on inside a harmless value, which may be a command, a header or a URL with a secret in it.
   */
  static String ofSettings(String text) {
    String rest = withoutLogins(USER_OPTION.matcher(text).replaceAll(""));
    StringBuilder kept = new StringBuilder();
    Matcher name = SETTING_NAME.matcher(rest);
    Matcher value = SETTING_VALUE.matcher(rest);
    int copied = 0;
    for (int at = 0; name.find(at); at = Math.max(name.end(), copied)) {
      String key = name.group(name.group("key") == null ? "option" : "key");
      if (isSecretName(key) && value.region(name.end(), rest.length()).lookingAt()) {
        // The same quotes, or none, keep a string around the setting intact.
        String written = StringUtils.stripEnd(value.group(), ",");
        String quote = written.substring(0, quoteLength(written));
        boolean isJsonLiteral = quote.isEmpty() && name.group("quote") != null;
        if (!isJsonLiteral && isSecretSetting(key, QUOTE.trimFrom(written))) {
          kept.append(rest, copied, name.end()).append(quote).append(quote);
          copied = name.end() + written.length();
        }
      }
    }
    return kept.append(rest, copied, rest.length()).toString();
  }

  private static int quoteLength(String value) {
    return value.startsWith("\\\"") ? 2 : value.startsWith("\"") || value.startsWith("'") ? 1 : 0;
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
    String value = QUOTE.trimFrom(found.group(3));
    if (!SecretValues.isSecret(name, value) || PATH.matcher(value).matches()) {
      return "$0";
    }
    String before = found.group().substring(0, found.start(3) - found.start());
    return Matcher.quoteReplacement(before + (isAssignment ? "\"${" + name + "-}\"" : "\"\""));
  }

  private static boolean isSecretName(String name) {
    return SecretNames.isSecret(name) || SECRET_ENDING.matcher(name).matches();
  }

  /** Takes a secret's name. A password may be anything, but other secrets are one word. */
  private static boolean isSecretSetting(String name, String value) {
    boolean isWord =
        CharMatcher.whitespace().matchesNoneOf(value)
            && !value.startsWith("!")
            && !HARMLESS_VALUE.matcher(value).matches();
    boolean namesVariable = SecretNames.isSecret(value) && value.matches("[A-Z_]+");
    return (isWord || value.startsWith("-----BEGIN") || name.matches("(?i).*pass.*"))
        && !namesVariable
        && !PATH.matcher(value).matches()
        && SecretValues.isSecret(SECRET_ENDING.matcher(name).matches() ? "TOKEN" : name, value);
  }

  private static String withoutLogins(String text) {
    String rest = LOGIN.matcher(text).replaceAll(url -> isFromVariable(url.group()) ? "$0" : "");
    rest =
        LOGIN_AND_HOST
            .matcher(rest)
            .replaceAll(
                url ->
                    SecretValues.hasRemotePassword("://" + url.group())
                            && !isFromVariable(url.group(1))
                        ? "$2"
                        : "$0");
    return HEADER.matcher(rest).replaceAll("$1");
  }

  private static boolean isFromVariable(String login) {
    return LOGIN_FROM_VARIABLE.matcher(login).matches();
  }
}
