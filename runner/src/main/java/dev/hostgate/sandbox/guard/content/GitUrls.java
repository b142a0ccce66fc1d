package dev.hostgate.sandbox.guard.content;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the addresses that git reaches by its own transports from those that run a program. */
final class GitUrls {
  /** ssh may put the user and the host into a ProxyCommand, so neither may hold shell syntax. */
  private static final String HOST = "(?:\\w[\\w.+-]*+@)?(?:\\w[\\w.-]*+|\\[[\\p{XDigit}:.]++\\])";

  private static final Pattern SCHEME = Pattern.compile("([\\p{Alnum}+.-]*+)://");
  private static final Pattern HOST_AND_PATH = Pattern.compile(HOST + "(?::\\d*+)?/.*+");
  private static final Pattern SCP_LIKE = Pattern.compile(HOST + ":(?![:-]).*+");

  /** git decodes these, and a line break would reach a credential helper as a further field. */
  private static final Pattern ENCODED_CONTROL = Pattern.compile("%[01]\\p{XDigit}");

  private GitUrls() {}

  /** The name of a remote passes as a relative path. */
  static boolean isHarmless(String url) {
    if (url.isEmpty() || url.startsWith("-") || CharMatcher.javaIsoControl().matchesAnyOf(url)) {
      return false;
    }
    Matcher scheme = SCHEME.matcher(url);
    if (scheme.lookingAt()) {
      String rest = url.substring(scheme.end());
      // For any other scheme, even one in capitals, git runs git-remote-SCHEME.
      return switch (scheme.group(1)) {
        case "http", "https" -> !ENCODED_CONTROL.matcher(rest).find();
        case "ssh", "git", "git+ssh", "ssh+git" ->
            HOST_AND_PATH.matcher(rest).matches() && !hidesHost(rest);
        case "file" -> rest.startsWith("/");
        default -> false;
      };
    }
    int colon = url.indexOf(':');
    int slash = url.indexOf('/');
    boolean local = colon < 0 || (slash >= 0 && slash < colon);
    return local || (SCP_LIKE.matcher(url).matches() && !hidesHost(url));
  }

  /** git looks for "@[" in the whole decoded address, and takes all before it for the user. */
  private static boolean hidesHost(String address) {
    int bracket = address.indexOf("@[");
    String before = address.substring(0, Math.max(bracket, 0));
    return CharMatcher.anyOf(":/").matchesAnyOf(before)
        || address.contains("%40")
        || address.contains("@%");
  }
}
