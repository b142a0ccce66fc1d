package dev.hostgate.lint;

import com.google.common.base.Splitter;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A {@code hostgate: ignore RULE reason} comment.
 *
 * @param at where it stands
 * @param ids the rules as they are written
 * @param covers where the commands start that it applies to
 */
record Suppression(Span at, List<String> ids, String reason, Span covers) {
  private static final Pattern COMMENT =
      Pattern.compile("(#|//|<!--)[ \\t]*+hostgate:[ \\t]*+ignore\\b[ \\t]*+");
  private static final Pattern BODY = Pattern.compile("((?:[\\w-]++(?:, ?)?)*+)[\\s:—–-]*+(.*)");
  private static final Pattern CONTINUED = Pattern.compile("(?:\\\\|&&|\\|)\\s*+(?:#.*)?$");

  /** How many characters of one file are parsed again to tell comments from strings. */
  private static final long MAX_PARSED = 32L << 20;

  /** Returns why this suppresses nothing whatever the file holds, or null. */
  @Nullable String fault() {
    for (String id : ids) {
      if (LintRule.of(id) == null) {
        return "the suppression names no rule of these: " + LintRule.ids();
      }
    }
    return reason.isEmpty() ? "the suppression has no effect until it gives a reason" : null;
  }

  boolean applies(LintRule rule, Span command) {
    boolean starts = covers.start() <= command.start() && command.start() < covers.end();
    boolean endsOnItsLine = covers.start() <= command.end() && command.end() <= at.start();
    return (starts || endsOnItsLine)
        && fault() == null
        && ids.stream().anyMatch(id -> LintRule.of(id) == rule);
  }

  /** Returns the suppressions of a file. */
  static List<Suppression> in(AutomationFile automation, FileKind kind) {
    String text = automation.text();
    if (!text.contains("hostgate:")) {
      return List.of();
    }
    List<Suppression> all = new ArrayList<>();
    Matcher comment = COMMENT.matcher(text);
    long parsed = 0;
    while (comment.find()) {
      int start = comment.start();
      String before = text.substring(lineStart(text, start), start);
      String rest = text.substring(comment.end(), lineEnd(text, start));
      // The commands of these kinds only start the file, and are no part of it.
      Snippet code =
          kind == FileKind.CODE || kind == FileKind.TASKS ? null : codeAround(automation, start);
      boolean isComment;
      if (code != null && (parsed += code.chars().length()) < MAX_PARSED) {
        int index = code.indexOf(start);
        isComment = comment.group(1).equals("#") && isShellComment(code.chars(), index);
        String own = code.chars().substring(index, lineEnd(code.chars(), index));
        rest = own.substring(Math.min(own.length(), comment.group().length()));
      } else if (kind == FileKind.MARKDOWN) {
        isComment = comment.group(1).equals("<!--") && !before.contains("`");
      } else {
        isComment = !isQuoted(before);
      }
      Matcher body = BODY.matcher(StringUtils.substringBefore(rest, "-->").strip());
      if (isComment && body.lookingAt()) {
        all.add(
            new Suppression(
                new Span(start, lineEnd(text, start)),
                Splitter.on(',').trimResults().splitToList(body.group(1)),
                body.group(2),
                before.matches("[\\s@>-]*+") ? below(automation, start) : beside(text, start)));
      }
    }
    return all;
  }

  private static @Nullable Snippet codeAround(AutomationFile automation, int offset) {
    for (List<EmbeddedScript> job : automation.jobs()) {
      for (EmbeddedScript script : job) {
        if (script.code().indexOf(offset) >= 0) {
          return script.code();
        }
      }
    }
    return null;
  }

  /** Stray operators in its place are an error there, unless it is in a string or a heredoc. */
  private static boolean isShellComment(String code, int at) {
    if (at > 0 && " \t\n;&|()".indexOf(code.charAt(at - 1)) < 0) {
      return false;
    }
    int end = lineEnd(code, at);
    SyntaxError error =
        Bash.parse(code.substring(0, at) + ") ) && ;;" + code.substring(end)).error();
    return error != null && error.offset() <= at + ") ) && ;;".length();
  }

  private static boolean isQuoted(String before) {
    String outside = before.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'", "");
    return outside.contains("\"") || outside.contains(" '");
  }

  /** A comment after code covers its line, and those that are continued into it. */
  private static Span beside(String text, int comment) {
    int start = lineStart(text, comment);
    while (start > 0 && isContinued(text, lineStart(text, start - 1))) {
      start = lineStart(text, start - 1);
    }
    return new Span(start, lineEnd(text, comment));
  }

  /** A comment on its own covers the next command, or the block that starts on the next line. */
  private static Span below(AutomationFile automation, int comment) {
    String text = automation.text();
    int start = Math.min(text.length(), lineEnd(text, comment) + 1);
    while (start < text.length() && isBlankOrComment(text, start)) {
      start = Math.min(text.length(), lineEnd(text, start) + 1);
    }
    int firstEnd = lineEnd(text, start);
    int end = firstEnd;
    int own = lineStart(text, comment);
    boolean inChain = own > 0 && isContinued(text, lineStart(text, own - 1));
    while (!inChain && end < text.length() && isContinued(text, lineStart(text, end))) {
      end = lineEnd(text, end + 1);
    }
    for (Span block : automation.blocks()) {
      if (start <= block.start() && block.start() < firstEnd) {
        end = Math.max(end, block.end());
      }
    }
    return new Span(start, end);
  }

  private static boolean isBlankOrComment(String text, int start) {
    return text.substring(start, lineEnd(text, start)).matches("[\\s@]*+(?:(?:#|//|<!--).*)?");
  }

  private static boolean isContinued(String text, int start) {
    String line = text.substring(start, lineEnd(text, start));
    // The bar of "run: |" starts a block of YAML.
    return CONTINUED.matcher(line).find() && !line.matches(".*[:-] \\|\\s*+(?:#.*)?");
  }

  private static int lineStart(String text, int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  private static int lineEnd(String text, int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end;
  }
}
