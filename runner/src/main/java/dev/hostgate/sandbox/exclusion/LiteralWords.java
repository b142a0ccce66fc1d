package dev.hostgate.sandbox.exclusion;

import com.google.common.base.CharMatcher;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** What can be told of a word without expanding it. */
final class LiteralWords {
  /**
   * Takes the place of a variable's value. No pattern contains it, so only a wildcard matches it.
   */
  static final char UNKNOWN = '\0';

  private static final CharMatcher EXPANDING = CharMatcher.anyOf("*?[{~(");

  private final StringBuilder text = new StringBuilder();
  private final List<String> variables = new ArrayList<>();
  private final List<Command> commands = new ArrayList<>();
  private boolean fixed = true;
  private boolean substitutes;
  private boolean globs;
  private boolean runsCat;

  LiteralWords(Word word) {
    read(word.parts(), false);
  }

  /** Returns the word without its quotes. */
  String text() {
    return text.toString();
  }

  /** Tells whether bash will use exactly {@link #text}. */
  boolean isFixed() {
    return fixed;
  }

  /** Tells whether expanding the word may set a variable, or run more than {@link #runsCat}. */
  boolean substitutes() {
    return substitutes;
  }

  /** Tells whether it has a glob, or an unquoted variable with a text that may be one. */
  boolean mayListFiles() {
    return globs;
  }

  /** Tells whether it takes text from a heredoc, as in {@code "$(cat <<'END' … END)"}. */
  boolean runsCat() {
    return runsCat;
  }

  List<String> variables() {
    return variables;
  }

  /** Returns the bodies of its command and process substitutions. */
  List<Command> commands() {
    return commands;
  }

  private void read(List<WordPart> parts, boolean quoted) {
    for (WordPart part : parts) {
      if (part instanceof WordPart.Literal literal) {
        text.append(literal.text());
        fixed &= quoted || EXPANDING.matchesNoneOf(literal.text());
        globs |= !quoted && CharMatcher.anyOf("*?[(").matchesAnyOf(literal.text());
      } else if (part instanceof WordPart.Quoted literal) {
        text.append(literal.text());
      } else if (part instanceof WordPart.DoubleQuoted inner) {
        read(inner.parts(), true);
      } else {
        text.append(UNKNOWN);
        fixed = false;
        globs |= !quoted && part instanceof WordPart.Parameter value && value.operand() != null;
        Word heredoc = printedHeredoc(part);
        if (heredoc == null) {
          readExpansion(part);
        } else {
          runsCat = true;
          globs |= !quoted;
          readForEffects(heredoc);
        }
      }
    }
  }

  /** Returns the heredoc of a substitution that only gives it to cat, or null. */
  private static @Nullable Word printedHeredoc(WordPart part) {
    // The bash of macOS ends a substitution at a parenthesis inside the heredoc.
    if (!SystemUtils.IS_OS_MAC
        && part instanceof WordPart.CommandSubstitution substitution
        && substitution.body() instanceof Command.Simple command
        && command.assignments().isEmpty()
        && command.words().size() == 1
        && command.redirects().size() == 1) {
      Redirect input = command.redirects().get(0);
      List<WordPart> name = command.words().get(0).parts();
      if (input.operator() == Redirect.Operator.HEREDOC
          && input.descriptor() == null
          && name.size() == 1
          && name.get(0) instanceof WordPart.Literal literal
          && literal.text().equals("cat")) {
        return input.target();
      }
    }
    return null;
  }

  private void readForEffects(Word word) {
    int length = text.length();
    read(word.parts(), true);
    text.setLength(length);
  }

  private void readExpansion(WordPart part) {
    if (part instanceof WordPart.Parameter parameter && isPlain(parameter)) {
      variables.add(parameter.name());
      if (parameter.operand() != null) {
        readForEffects(parameter.operand());
      }
      return;
    }
    substitutes = true;
    if (part instanceof WordPart.CommandSubstitution substitution) {
      commands.add(substitution.body());
    } else if (part instanceof WordPart.ProcessSubstitution substitution) {
      commands.add(substitution.body());
    }
  }

  /** Subscripts, offsets, indirection and {@code @P} evaluate text, and {@code :=} assigns. */
  private static boolean isPlain(WordPart.Parameter parameter) {
    return !parameter.indirect()
        && parameter.index() == null
        && switch (parameter.operator()) {
          case NONE, DEFAULT_IF_UNSET, DEFAULT_IF_EMPTY, FAIL_IF_UNSET, FAIL_IF_EMPTY -> true;
          case ALTERNATE_IF_SET, ALTERNATE_IF_NOT_EMPTY, TRIM_SHORT_PREFIX, TRIM_LONG_PREFIX ->
              true;
          case TRIM_SHORT_SUFFIX, TRIM_LONG_SUFFIX -> true;
          default -> false;
        };
  }
}
