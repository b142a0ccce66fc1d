package dev.hostgate.tool.javascript;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A package manager's options, parsed as npm's nopt does. Any name may follow one dash or two,
 * {@code --no-} negates it, a switch swallows a following {@code true} or {@code false}, and an
 * unknown name is a setting like any other: a switch, unless {@code =} gives it a value.
 */
final class NoptDialect {
  private static final PartialString TRUE = PartialString.of("true");
  private static final PartialString FALSE = PartialString.of("false");

  private final AbbreviatedNames names;
  private final AbbreviatedNames valued;

  /** Takes the options with and without a value, each with its aliases joined by {@code |}. */
  NoptDialect(Set<String> valued, Set<String> switches) {
    this.names = new AbbreviatedNames(Iterables.concat(valued, switches));
    this.valued = new AbbreviatedNames(valued);
  }

  NoptArguments parse(List<PartialString> args) {
    return parse(args, operands -> false);
  }

  /** Once {@code complete} accepts the operands so far, all further arguments are operands. */
  NoptArguments parse(List<PartialString> args, Predicate<List<PartialString>> complete) {
    NoptArguments parsed = new NoptArguments();
    Deque<PartialString> rest = new ArrayDeque<>(args);
    while (!rest.isEmpty()) {
      PartialString arg = rest.removeFirst();
      if (arg.is("--")) {
        break;
      } else if (arg.startsWith("-") && arg.length() > 1) {
        option(arg, rest, parsed);
      } else {
        parsed.doubtIfUnquoted(arg);
        parsed.operands().add(arg);
        if (complete.test(parsed.operands())) {
          break;
        }
      }
    }
    parsed.operands().addAll(rest);
    return parsed;
  }

  private void option(PartialString arg, Deque<PartialString> rest, NoptArguments parsed) {
    int equals = arg.indexOf('=');
    PartialString written = equals < 0 ? arg : arg.substring(0, equals);
    if (!written.isKnown()) {
      parsed.doubt(written.explain("an option"));
      return;
    }
    if (equals >= 0) {
      rest.addFirst(arg.substring(equals + 1));
    }
    String word = CharMatcher.is('-').trimLeadingFrom(written.chars());
    if (names.exactly(word) == null && isCluster(word)) {
      for (char letter : word.substring(0, word.length() - 1).toCharArray()) {
        parsed.add(Objects.requireNonNull(names.exactly(String.valueOf(letter))), TRUE);
      }
      word = word.substring(word.length() - 1);
    }
    boolean negated = word.startsWith("no-");
    word = negated ? word.substring(3) : word;
    String known = names.abbreviated(word);
    String name = known == null ? word : known;
    boolean takesValue = known == null ? equals >= 0 : valued.exactly(name) != null;
    PartialString next = rest.peekFirst();
    if (next != null && takesValue && !negated && !next.is("--")) {
      parsed.doubtIfUnquoted(next);
      parsed.add(name, rest.removeFirst());
    } else if (next != null && (next.equals(TRUE) || next.equals(FALSE))) {
      parsed.add(name, rest.removeFirst().equals(TRUE) == negated ? FALSE : TRUE);
    } else {
      parsed.add(name, negated ? FALSE : TRUE);
    }
  }

  private boolean isCluster(String word) {
    return word.length() > 1
        && word.chars().allMatch(letter -> names.exactly(Character.toString(letter)) != null);
  }
}
