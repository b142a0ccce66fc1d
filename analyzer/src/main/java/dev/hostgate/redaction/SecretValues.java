package dev.hostgate.redaction;

import dev.hostgate.net.HostNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells by its name and its value together whether a variable holds a credential. */
public final class SecretValues {
  private static final Pattern SWITCH = Pattern.compile("(?i)true|false|yes|no|on|off|[01]");

  /** A password may have a slash in it, unless what is before that could be a port. */
  private static final Pattern URL_WITH_PASSWORD =
      Pattern.compile("://[^\\s:/\\[]*+:(?!\\d*+/)\\S+@(\\[[^]]*+]|[^\\s:/?#]*+)");

  private static final Pattern PASSWORD_PARAMETER =
      Pattern.compile("(?i)://(\\[[^]]*+]|[^\\s:/?;]*+)\\S*[?&;]password=[^\\s&;]");

  /** A working folder, or a key's file. Base64 may start with a slash, but has no dot. */
  private static final Pattern PATH_SETTING =
      Pattern.compile("(?i)(?!MYSQL_)\\w+_PWD=/.*|\\w+_KEY=~?/[\\w/-]*\\.[\\w./-]+");

  private SecretValues() {}

  public static boolean isSecret(String name, String value) {
    return (SecretNames.isSecret(name)
            && !SWITCH.matcher(value).matches()
            && !PATH_SETTING.matcher(name + "=" + value).matches())
        || hasRemotePassword(value);
  }

  /** A local database's password opens nothing from elsewhere, and test suites need it. */
  static boolean hasRemotePassword(String value) {
    return value.contains("://")
        && (namesRemoteHost(URL_WITH_PASSWORD.matcher(value))
            || namesRemoteHost(PASSWORD_PARAMETER.matcher(value)));
  }

  private static boolean namesRemoteHost(Matcher urls) {
    while (urls.find()) {
      String host = urls.group(1).isEmpty() ? "localhost" : HostNames.normalise(urls.group(1));
      if (host == null || !HostNames.leadsToLoopback(host)) {
        return true;
      }
    }
    return false;
  }
}
