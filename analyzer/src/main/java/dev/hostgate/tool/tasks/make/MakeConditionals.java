package dev.hostgate.tool.tasks.make;

import dev.hostgate.value.Hole;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The open conditionals of one file. Where one cannot be decided, all of its branches are read. */
final class MakeConditionals {
  private static final int MAX_NESTING = 200;
  private static final Pattern QUOTED =
      Pattern.compile("(?:\"([^\"]*+)\"|'([^']*+)')\\s*+(?:\"([^\"]*+)\"|'([^']*+)')");

  /** Keeps the two sides of a comparison apart while they are expanded together. */
  private static final char BETWEEN = '\0';

  private enum Answer {
    YES,
    NO,
    UNKNOWN
  }

  private static final class Conditional {
    final List<Map<String, List<MakeValue>>> ended = new ArrayList<>(0);
    boolean reading;
    boolean inUndecidedBranch;

    /** No later branch can be taken. */
    boolean settled;
  }

  private final MakeContext context;
  private final MakeVariables variables;
  private final MakeExpander expander;
  private final Deque<Conditional> open = new ArrayDeque<>();

  MakeConditionals(MakeContext context, MakeVariables variables, MakeExpander expander) {
    this.context = context;
    this.variables = variables;
    this.expander = expander;
  }

  /** Tells whether the lines here count. */
  boolean isReading() {
    return open.isEmpty() || open.element().reading;
  }

  /** Takes a line, without blanks around it, and tells whether it was part of a conditional. */
  boolean accept(String line) {
    String keyword = keyword(line);
    String rest = line.substring(keyword.length()).strip();
    switch (keyword) {
      case "ifeq", "ifneq", "ifdef", "ifndef" -> {
        Conditional conditional = new Conditional();
        conditional.settled = !isReading();
        if (open.size() >= MAX_NESTING) {
          context.unreadable();
          conditional.settled = true;
        }
        open.push(conditional);
        enter(conditional, line);
      }
      case "else" -> {
        if (!open.isEmpty()) {
          leave(open.element());
          enter(open.element(), rest);
        }
      }
      case "endif" -> close();
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Ends the conditionals that the file has left open. */
  void closeAll() {
    while (!open.isEmpty()) {
      close();
    }
  }

  static String keyword(String line) {
    int end = StringUtils.indexOfAny(line, ' ', '\t', '(');
    return end < 0 ? line : line.substring(0, end);
  }

  private void enter(Conditional conditional, String condition) {
    Answer answer = conditional.settled ? Answer.NO : decide(condition);
    conditional.reading = answer != Answer.NO;
    conditional.settled |= answer == Answer.YES;
    if (answer == Answer.UNKNOWN || (answer == Answer.YES && !conditional.ended.isEmpty())) {
      conditional.inUndecidedBranch = true;
      variables.beginBranch();
    }
  }

  private void leave(Conditional conditional) {
    if (conditional.inUndecidedBranch) {
      conditional.inUndecidedBranch = false;
      conditional.ended.add(variables.endBranch());
    }
  }

  private void close() {
    Conditional conditional = open.poll();
    if (conditional != null) {
      leave(conditional);
      variables.merge(conditional.ended, conditional.settled);
    }
  }

  private Answer decide(String condition) {
    if (condition.isEmpty() || !context.isOneRun()) {
      return condition.isEmpty() ? Answer.YES : Answer.UNKNOWN;
    }
    String keyword = keyword(condition);
    String rest = condition.substring(keyword.length()).strip();
    Set<Answer> answers = keyword.endsWith("def") ? isSet(rest) : areEqual(rest);
    if (answers.size() != 1 || answers.contains(Answer.UNKNOWN)) {
      return Answer.UNKNOWN;
    }
    return answers.contains(Answer.YES) != keyword.startsWith("ifn") ? Answer.YES : Answer.NO;
  }

  private Set<Answer> isSet(String written) {
    Set<Answer> answers = EnumSet.noneOf(Answer.class);
    for (String text : expander.expandAll("$(value " + written + ")")) {
      boolean unknown = Hole.indexIn(text) >= 0 && MakeFunctions.mayBeBlank(text);
      answers.add(unknown ? Answer.UNKNOWN : text.isEmpty() ? Answer.NO : Answer.YES);
    }
    return answers;
  }

  private Set<Answer> areEqual(String written) {
    Set<Answer> answers = EnumSet.noneOf(Answer.class);
    List<String> sides = sides(written);
    if (sides.size() != 2) {
      context.unreadable();
      return answers;
    }
    for (String both : expander.expandAll(sides.get(0) + BETWEEN + sides.get(1))) {
      int between = both.indexOf(BETWEEN);
      answers.add(
          between < 0
              ? Answer.UNKNOWN
              : compare(both.substring(0, between), both.substring(between + 1)));
    }
    return answers;
  }

  private static List<String> sides(String written) {
    if (written.startsWith("(")) {
      List<String> sides =
          MakeSyntax.arguments(written.substring(1, MakeSyntax.closing(written, 0)), '(', 2);
      return sides.size() < 2
          ? sides
          : List.of(sides.get(0).stripTrailing(), sides.get(1).stripLeading());
    }
    Matcher quoted = QUOTED.matcher(written);
    return quoted.lookingAt()
        ? List.of(
            quoted.group(quoted.start(1) < 0 ? 2 : 1), quoted.group(quoted.start(3) < 0 ? 4 : 3))
        : List.of();
  }

  private static Answer compare(String left, String right) {
    if (Hole.indexIn(left) < 0 && Hole.indexIn(right) < 0) {
      return left.equals(right) ? Answer.YES : Answer.NO;
    }
    boolean againstNothing = left.isEmpty() || right.isEmpty();
    return againstNothing && !MakeFunctions.mayBeBlank(left + right) ? Answer.NO : Answer.UNKNOWN;
  }
}
