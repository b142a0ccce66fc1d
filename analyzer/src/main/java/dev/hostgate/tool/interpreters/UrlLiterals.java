package dev.hostgate.tool.interpreters;

import com.google.common.base.Ascii;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Inline code in a language that is not parsed. It is opaque, and each URL in it is a host, unless
 * it is only printed, parsed or replaced.
 */
final class UrlLiterals {
  private static final int MAX_AUTHORITY = 600;
  private static final int MAX_STATEMENT = 200;
  private static final int MAX_SCHEME = 30;
  private static final String COMPUTED = String.valueOf(Hole.ANY.mark());

  /** The ways in which the languages put a value into a string. */
  private static final Pattern INTERPOLATION =
      Pattern.compile(
          "[$#@]?\\{[^}\\n]*+\\}|\\$\\w++(?:(?:->)?(?:\\{[^}]*+\\}|\\[[^\\]]*+\\])|->\\w++)?"
              + "|%(?:\\(\\w*+\\))?[sdi](?![0-9A-F])|%<\\w++>\\w");

  /** URLs that name a vocabulary and are not meant to be fetched. */
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "http://(?:www\\.w3\\.org/(?:\\d{4}|XML|ns)/|schemas\\.(?:xmlsoap\\.org|openxmlformats\\.org"
              + "|microsoft\\.com|android\\.com)/|json-schema\\.org/draft|purl\\.org/dc/|ns\\.adobe\\.com/"
              + "|maven\\.apache\\.org/POM/|www\\.sitemaps\\.org/schemas/|www\\.apache\\.org/licenses/)");

  private static final Pattern NAMESPACE_ATTRIBUTE =
      Pattern.compile("xmlns(?::\\w++)?=\\\\?[\"']$|[\"'/]\\{$");

  /** A statement that prints, parses or replaces the string which follows, and nothing else. */
  private static final Pattern TEXT_USE =
      Pattern.compile(
          "(?:^|[;{\\n])\\s*+(?:(?:print|println|printf|print_r|var_dump|echo|say|warn|die|cat|message"
              + "|io\\.write|parse_url|str_replace)\\b[\\s(]*+)++"
              + "(?:(?:\"[^\"]*+\"|'[^']*+'|\\$\\w++)\\s*+[,.]\\s*+)*+\\z");

  /** What may follow a string and make another of it. */
  private static final Pattern CHANGE =
      Pattern.compile("[\\[*]|\\.(?:concat|join|replace|sub|gsub|split|reverse|slice|tr)");

  /** As JSON may spell a URL. Outside a string, this is a pattern. */
  private static final Pattern ESCAPED_SLASHES = Pattern.compile("([\"'`]\\w{2,8}:)\\\\/\\\\/");

  private final ToolCall call;
  private final PartialString code;
  private final LiteralSyntax syntax;
  private final UncommentedCode source;
  private final String text;

  private UrlLiterals(ToolCall call, PartialString code, LiteralSyntax syntax) {
    this.call = call;
    this.code = code;
    this.syntax = syntax;
    this.source = new UncommentedCode(code.chars(), syntax);
    this.text = source.text();
  }

  static void report(ToolCall call, @Nullable PartialString code, LiteralSyntax syntax) {
    call.opaque();
    if (code != null) {
      call.runs(code);
    }
    if (code != null && (code.contains("://") || code.contains(":\\/"))) {
      String plain = ESCAPED_SLASHES.matcher(code.chars()).replaceAll("$1//");
      new UrlLiterals(call, code.derive(plain), syntax).reportUrls();
    }
  }

  private void reportUrls() {
    for (int colon = text.indexOf("://"); colon >= 0; colon = text.indexOf("://", colon + 3)) {
      call.step();
      int start = schemeStart(colon);
      String scheme = Ascii.toLowerCase(text.substring(start, colon));
      if (Ports.isNetworkScheme(scheme) && !isIdentifier(start) && !isOnlyText(start)) {
        report(scheme, authority(colon + 3));
      }
    }
  }

  private void report(String scheme, String authority) {
    // A value straight after the last colon is taken for the port.
    String chars =
        scheme + "://" + authority.replaceFirst(":" + COMPUTED + "$", ":" + Hole.NUMBER.mark());
    PartialString written =
        code.isKnown()
            ? PartialString.unknown("a value in the inline code").derive(chars)
            : code.derive(chars);
    Url url = Url.parse(written, scheme);
    if (!url.host().isKnown() || HostNames.normalise(url.host().chars()) != null) {
      call.contact(url, "a URL in inline code");
    }
  }

  private int schemeStart(int colon) {
    int start = colon;
    while (start > Math.max(0, colon - MAX_SCHEME)
        && (Character.isLetterOrDigit(text.charAt(start - 1)) || text.charAt(start - 1) == '+')) {
      start--;
    }
    return start > 0 && start < colon && text.charAt(start - 1) == '\\' ? start + 1 : start;
  }

  private boolean isIdentifier(int start) {
    return IDENTIFIER.matcher(text).region(start, text.length()).lookingAt()
        || NAMESPACE_ATTRIBUTE.matcher(text).region(Math.max(0, start - MAX_SCHEME), start).find();
  }

  private boolean isOnlyText(int start) {
    int quote = source.stringStart(start);
    return quote >= 0
        && text.charAt(quote) != '`'
        && TEXT_USE.matcher(text).region(Math.max(0, quote - MAX_STATEMENT), quote).find();
  }

  /** Reads the authority, across concatenations, with a hole for each computed part. */
  private String authority(int start) {
    StringBuilder authority = new StringBuilder();
    int limit = Math.min(text.length(), start + MAX_AUTHORITY);
    Matcher interpolation = INTERPOLATION.matcher(text);
    int next = start;
    while (next < limit) {
      char c = text.charAt(next);
      if (source.closesString(next)) {
        next = continuation(next + 1, authority);
      } else if (interpolation.region(next, limit).lookingAt()) {
        authority.append(COMPUTED);
        next = interpolation.end();
      } else if (text.startsWith("\\@", next)) {
        next++;
      } else if (text.startsWith("\\.", next)) {
        // The URL is part of a pattern.
        return "";
      } else if (c <= ' '
          || "/?#\\\"'`<>(){},;|".indexOf(c) >= 0
          || (c == ']' && authority.indexOf("[") < 0)) {
        break;
      } else {
        authority.append(c);
        next++;
      }
    }
    return authority.toString();
  }

  /** Returns where the text goes on after a string has ended; past the end if it does not. */
  private int continuation(int afterString, StringBuilder authority) {
    int next = skipBlanks(afterString);
    boolean joined = CHANGE.matcher(text).region(next, text.length()).lookingAt();
    if (!joined && text.startsWith(syntax.concatenation(), next)) {
      joined = true;
      next = skipBlanks(next + syntax.concatenation().length());
    }
    if (joined && next < text.length() && syntax.isQuote(text.charAt(next))) {
      return next + 1;
    }
    // After a whole port, what is added can only sensibly be the path.
    if (joined && !authority.toString().matches(".*:\\d+")) {
      authority.append(COMPUTED);
    }
    return text.length();
  }

  private int skipBlanks(int from) {
    int next = from;
    while (next < text.length()
        && (Character.isWhitespace(text.charAt(next)) || text.startsWith("\\\n", next))) {
      next++;
    }
    return next;
  }
}
