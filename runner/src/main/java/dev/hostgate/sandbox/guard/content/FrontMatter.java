package dev.hostgate.sandbox.guard.content;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks for keys that grant something in a Markdown file's front matter. It goes by lines, since
 * agents accept front matter that is not valid YAML, such as {@code description: Use when: asked}.
 * Every form of YAML that could disguise a key counts as granting.
 */
final class FrontMatter {
  private static final CharMatcher LEADING = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
  private static final CharMatcher TRAILING = CharMatcher.anyOf(" \t\r");
  private static final CharMatcher DISPUTED_BREAK = CharMatcher.anyOf("\r\u0085\u2028\u2029");
  private static final Pattern OPENING = Pattern.compile("---[ \\t]*+\\r?\\n");
  private static final Pattern KEY = Pattern.compile("[ \\t]*+(\\w[\\w-]*+)[ \\t]*+:");
  private static final Pattern GRANTING =
      Pattern.compile(
          "hooks?|mcp(servers?)?|lspservers|permissions?(mode)?|approval(mode|policy)|sandboxmode"
              + "|(allowed|approved|preapproved)tools|autoapprove|auth|env|bash");

  private FrontMatter() {}

  /** Tells whether there is no front matter, or none that could grant anything. */
  static boolean isPlain(String markdown) {
    String text = LEADING.trimLeadingFrom(markdown);
    if (!text.startsWith("---")) {
      return true;
    }
    // Some readers take a word after the dashes for a language, and evaluate "---js".
    if (!OPENING.matcher(text).lookingAt()) {
      return false;
    }
    boolean hasKey = false;
    for (String whole : Splitter.on('\n').split(text.substring(3))) {
      String line = TRAILING.trimTrailingFrom(whole);
      if (hasKey && line.equals("---")) {
        return true;
      }
      Matcher key = KEY.matcher(line);
      boolean isKey = key.lookingAt();
      if (DISPUTED_BREAK.matchesAnyOf(line) || (isKey && grants(key.group(1)))) {
        return false;
      }
      if (isKey && key.start(1) == 0) {
        hasKey = true;
      } else if (!isComment(line) && !(hasKey && continuesValue(line))) {
        return false;
      }
    }
    return true;
  }

  private static boolean grants(String key) {
    return GRANTING.matcher(Ascii.toLowerCase(CharMatcher.anyOf("-_").removeFrom(key))).matches();
  }

  private static boolean isComment(String line) {
    return line.isEmpty() || line.stripLeading().startsWith("#");
  }

  private static boolean continuesValue(String line) {
    return line.startsWith(" ") || line.startsWith("- ") || line.equals("]");
  }
}
