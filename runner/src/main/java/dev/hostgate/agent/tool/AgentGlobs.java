package dev.hostgate.agent.tool;

import com.google.common.base.CharMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tells what a glob may match in any of the dialects that agents use. If in doubt, it matches. */
final class AgentGlobs {
  static final CharMatcher WILDCARD = CharMatcher.anyOf("*?[{(\\");

  private static final int MAX_ALTERNATIVES = 200;

  /** With more, a match could take too long. */
  private static final int MAX_STARS = 4;

  private static final Pattern INNER_BRACES = Pattern.compile("\\{([^{}]*)}");
  private static final Pattern PART =
      Pattern.compile("(\\*\\*/(?:\\*+/)*+\\**|\\*+|\\?|\\[.*])|[^*?\\[]+|\\[");

  /** Negation, ranges, escapes, and the extensions of bash and of git. */
  private static final Pattern UNCLEAR = Pattern.compile("^[!:]|[\\\\(){}]|\\.\\.");

  /** Two dots that may be a whole name, unlike those in the {@code [...slug]} of a web route. */
  static final Pattern PARENT = Pattern.compile("(?<![\\w.])\\.\\.(?![\\w.])");

  private AgentGlobs() {}

  /** Expands the braces. If there would be too many alternatives, some braces stay unexpanded. */
  static List<String> alternatives(String glob) {
    List<String> done = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>(List.of(glob));
    while (!open.isEmpty()) {
      String next = open.remove();
      Matcher braces = INNER_BRACES.matcher(next);
      if (done.size() + open.size() < MAX_ALTERNATIVES && braces.find()) {
        for (String choice : braces.group(1).split(",", -1)) {
          open.add(next.substring(0, braces.start()) + choice + next.substring(braces.end()));
        }
      } else {
        done.add(next);
      }
    }
    return done;
  }

  /** Returns a test for the paths that the glob may match, or that lie in a folder which it may. */
  static Predicate<String> mayMatch(String glob) {
    return alternatives(glob).stream()
        .map(AgentGlobs::compile)
        .reduce(path -> false, Predicate::or);
  }

  private static Predicate<String> compile(String glob) {
    String plain = StringUtils.stripEnd(glob.replaceFirst("^(\\.?/)+", ""), "/");
    StringBuilder regex = new StringBuilder(plain.contains("/") ? "/?" : "(?:.*/)?");
    int stars = 0;
    for (Matcher part = PART.matcher(plain); part.find(); ) {
      // In git's dialect a star also matches slashes, and in ripgrep's a question mark is one byte.
      regex.append(part.group(1) == null ? Pattern.quote(part.group()) : ".*");
      stars += part.group(1) == null ? 0 : 1;
    }
    if (stars > MAX_STARS || plain.matches("\\.?") || UNCLEAR.matcher(plain).find()) {
      return path -> true;
    }
    int flags = Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    return Pattern.compile(regex + "(?:/.*)?", flags).asMatchPredicate();
  }
}
