package dev.hostgate.redaction;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.tool.ssh.SshKeywords;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the redacted copy of an ssh_config file, line for line. */
final class SshConfigRedactor {
  private static final CharMatcher SEPARATOR = CharMatcher.anyOf(" \t=");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

  /** A comment, unless it is inside quotes. */
  private static final Pattern COMMENT = Pattern.compile("\"[^\"]*\"|'[^']*'|(\\s#)");

  /** What leads up to a credential in a command, and then the credential. */
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "(?i)(sshpass\\s+-p\\s*"
              + "|(?<![\\w-])--?[\\w-]{0,40}(?:password|passwd|token|secret|auth|api-?key)[= ]\\s*"
              + "|(?:pass|password|passwd|token|secret|auth|_key)=|bearer\\s+"
              + "|://[^\\s:/@]{0,200}:(?=[^\\s@/]*@))"
              + "(?:\"[^\"]*\"|'[^']*'|[^\\s\"',@]+(?:@[^\\s\"',@]+(?=@))*)");

  private SshConfigRedactor() {}

  static String of(String text, SafeKeyFilter filter) {
    StringBuilder kept = new StringBuilder();
    for (String raw : text.lines().toList()) {
      String line = withoutComment(raw);
      String keyword = keyword(line);
      if (filter.keeps(keyword)) {
        boolean runs = keyword.endsWith("command") || keyword.equals("match");
        kept.append(runs ? CREDENTIAL.matcher(line).replaceAll("$1hidden") : line);
      } else if (!SshKeywords.isKnown(keyword) && keyword.matches("[a-z]{1,30}")) {
        // ssh stops at a keyword that it does not know, and should do so in the sandbox too.
        kept.append(keyword).append(" hidden");
      }
      kept.append('\n');
    }
    return kept.toString();
  }

  /** Returns the arguments of each line that has the keyword, given in lower case. */
  static List<String> arguments(String text, String keyword) {
    List<String> found = new ArrayList<>();
    for (String line : text.lines().toList()) {
      if (keyword(line).equals(keyword)) {
        String bare = withoutComment(line).strip();
        Matcher word =
            WORD.matcher(SEPARATOR.trimLeadingFrom(bare.substring(SEPARATOR.indexIn(bare + " "))));
        while (word.find()) {
          found.add(word.group(word.group(3) != null ? 3 : word.group(2) != null ? 2 : 1));
        }
      }
    }
    return found;
  }

  private static String keyword(String line) {
    String bare = line.strip();
    return Ascii.toLowerCase(
        CharMatcher.is('"').removeFrom(bare.substring(0, SEPARATOR.indexIn(bare + " "))));
  }

  private static String withoutComment(String line) {
    if (line.indexOf('#') >= 0) {
      for (Matcher part = COMMENT.matcher(line); part.find(); ) {
        if (part.group(1) != null) {
          return line.substring(0, part.start());
        }
      }
    }
    return line;
  }
}
