package dev.hostgate.grammar;

import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.util.List;

/**
 * Spots text that bash reads one way when it parses a word and another way when it expands it. Such
 * text can run a command that neither reading shows, so the tree marks it as malformed.
 */
final class AmbiguousSyntax {
  static final String MESSAGE = "bash may read this differently when it expands it; simplify it";

  private AmbiguousSyntax() {}

  /**
   * Inside brackets, bash may put the decoded text of {@code $'…'} back unquoted, and expand it:
   * <code>"${x:-$'\x24(a)'}"</code> runs {@code a}.
   */
  static boolean isActiveOnceDecoded(String decoded, String brackets) {
    for (int at = 0; at < decoded.length(); at++) {
      char character = decoded.charAt(at);
      if ("$`\\\"'(".indexOf(character) >= 0 || brackets.indexOf(character) >= 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * In a quoted operand, bash deletes the inner double quotes first, which can join what follows to
   * the {@code $} or {@code $name} that ends at the cursor: <code>"${x:-"$"(a)}"</code>.
   */
  static boolean joinsAcrossQuotes(SourceCursor cursor, boolean afterName) {
    int at = cursor.next();
    while (cursor.at(at) == '"') {
      at = cursor.after(at);
    }
    if (cursor.at(at) == '$' && cursor.at(cursor.after(at)) == '"') {
      return true;
    }
    if (cursor.at(at) == '\\') {
      at = cursor.after(at);
    }
    int next = cursor.at(at);
    boolean joins = isNameCharacter(next) || (!afterName && "({[@*#?$!-".indexOf(next) >= 0);
    return at > cursor.next() && joins;
  }

  /**
   * The parser reads {@code $$(} as {@code $$} and text. Expansion sees {@code $(} while it looks
   * for the closing quote, so the two agree only if the brackets close before any quoting.
   */
  static boolean opensAfterProcessId(SourceCursor cursor) {
    int open = cursor.peek();
    if (open != '(' && open != '{') {
      return false;
    }
    int at = cursor.after(cursor.index());
    while ("\0\"'`\\#<(){}".indexOf(cursor.at(at)) < 0) {
      at = cursor.after(at);
    }
    return cursor.at(at) != (open == '(' ? ')' : '}');
  }

  /**
   * Expansion finds the end of {@code $((} anew, and knows comments then. It also chooses between
   * arithmetic and a subshell by counting parentheses, even those of nested {@code case} patterns.
   */
  static boolean miscountsParentheses(SourceCursor cursor, int from, int to) {
    String text = cursor.source.text;
    int open = 0;
    for (int at = from; at < to && open >= 0; at++) {
      switch (text.charAt(at)) {
        case '(' -> open++;
        case ')' -> open--;
        case '\\' -> at++;
        case '\'' -> at = cursor.source.find('\'', at + 1, to);
        case '"' -> at = ConstructEnds.unescaped('"', text, at + 1, to);
        case '#', 'e' -> {
          // A newline also stands before a word that a line continuation splits. That errs safely.
          if (SourceCursor.isBreak(text.charAt(at - 1)) && startsCommentOrEsac(cursor, at)) {
            return true;
          }
        }
        default -> {}
      }
    }
    return open != 0;
  }

  private static boolean startsCommentOrEsac(SourceCursor cursor, int from) {
    int at = from;
    for (char letter : new char[] {'e', 's', 'a', 'c'}) {
      if (cursor.at(at) != letter) {
        return cursor.at(from) == '#';
      }
      at = cursor.after(at);
    }
    return SourceCursor.isBreak(cursor.at(at));
  }

  /**
   * Brace expansion comes first, and works on the source. It can move a lone {@code $} next to what
   * follows the braces, and <code>{Z..a}</code> makes a backslash that disarms the next quote.
   */
  static boolean bracesMakeSyntax(String text, boolean afterDollar) {
    for (int at = text.indexOf("..", 2); at >= 0; at = text.indexOf("..", at + 1)) {
      if (text.charAt(at - 2) == '{' && at + 2 < text.length()) {
        char first = text.charAt(at - 1);
        char last = text.charAt(at + 2);
        if (Character.isLetter(first)
            && Character.isLetter(last)
            && (first < 'a') != (last < 'a')) {
          return true;
        }
      }
    }
    return afterDollar && (text.startsWith(",") || text.startsWith("}"));
  }

  /**
   * Whether a word that bash expands twice, as in {@code >&'$(a)'}, has work left for the second.
   */
  static boolean expandsAgain(Word word) {
    StringBuilder text = new StringBuilder();
    appendText(word.parts(), text);
    for (String opener : List.of("`", "$(", "${", "$[", "<(", ">(")) {
      if (text.indexOf(opener) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static void appendText(List<WordPart> parts, StringBuilder text) {
    for (WordPart part : parts) {
      if (part instanceof WordPart.Literal literal) {
        text.append(literal.text());
      } else if (part instanceof WordPart.Quoted quoted) {
        text.append(quoted.text());
      } else if (part instanceof WordPart.DoubleQuoted quoted) {
        appendText(quoted.parts(), text);
      } else if (part instanceof WordPart.Parameter parameter) {
        Word word = parameter.second() != null ? parameter.second() : parameter.operand();
        appendText(word == null ? List.of() : word.parts(), text);
      }
    }
  }

  static boolean isNameCharacter(int character) {
    return character == '_' || (character < 0x80 && Character.isLetterOrDigit(character));
  }
}
