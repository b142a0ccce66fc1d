package dev.hostgate.tool.http;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Expands the sets ({@code {a,b}}) and ranges ({@code [01-20:2]}) in a URL of curl or aria2, as far
 * as they can change the host or port. Those in the path stay as they are.
 */
final class UrlGlob {
  private static final int MAX_URLS = 1024;
  private static final int MAX_GLOBS = 100;
  private static final CharMatcher OPENING = CharMatcher.anyOf("{[");
  private static final Pattern RANGE =
      Pattern.compile("(?:(\\d{1,18})-(\\d{1,18})|([a-zA-Z])-([a-zA-Z]))(?::(\\d{1,9}))?");

  private final ToolCall call;
  private final PartialString pattern;
  private final List<PartialString> urls = new ArrayList<>();
  private boolean tooMany;

  private UrlGlob(ToolCall call, PartialString pattern) {
    this.call = call;
    this.pattern = pattern;
  }

  static List<PartialString> expand(ToolCall call, PartialString pattern) {
    UrlGlob glob = new UrlGlob(call, pattern);
    glob.extend("", 0, 0);
    if (glob.tooMany) {
      call.unresolved("the pattern in the URL stands for more than " + MAX_URLS + " hosts");
      return List.of();
    }
    return glob.urls;
  }

  private void extend(String prefix, int from, int depth) {
    call.step();
    tooMany |= urls.size() >= MAX_URLS || depth > MAX_GLOBS;
    if (tooMany) {
      return;
    }
    String chars = pattern.chars();
    int open = OPENING.indexIn(chars, from);
    int close = open < 0 ? -1 : chars.indexOf(chars.charAt(open) == '{' ? '}' : ']', open);
    String head = close < 0 ? "" : prefix + chars.substring(from, open);
    if (close < 0 || isPastAuthority(head)) {
      urls.add(pattern.derive(prefix + chars.substring(from)));
      return;
    }
    String body = chars.substring(open + 1, close);
    Iterable<String> choices =
        chars.charAt(open) == '{' ? Splitter.on(',').split(body) : range(body);
    for (String choice : choices) {
      extend(head + choice, close + 1, depth + 1);
    }
  }

  private static boolean isPastAuthority(String head) {
    Url url = Url.parse(PartialString.of(head), "http");
    return url.isLocal() || (!url.host().isEmpty() && !url.rest().isEmpty());
  }

  /** Brackets that hold no range, such as those of an IPv6 address, stand for themselves. */
  private static List<String> range(String body) {
    Matcher range = RANGE.matcher(body);
    if (!range.matches()) {
      return List.of("[" + body + "]");
    }
    boolean letters = range.group(1) == null;
    long first = letters ? body.charAt(0) : Long.parseLong(range.group(1));
    long last = letters ? body.charAt(2) : Long.parseLong(range.group(2));
    long step = range.group(5) == null ? 1 : Math.max(1, Long.parseLong(range.group(5)));
    int width = body.startsWith("0") ? body.indexOf('-') : 0;
    List<String> choices = new ArrayList<>();
    for (long at = first; at <= last && choices.size() <= MAX_URLS; at += step) {
      choices.add(
          letters ? String.valueOf((char) at) : StringUtils.leftPad(Long.toString(at), width, '0'));
    }
    return choices;
  }
}
