package dev.hostgate.shell.interpreter;

import com.google.common.base.CharMatcher;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.expansion.SecondExpansion;
import dev.hostgate.shell.expansion.WordExpander;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.files.SocketPaths;
import dev.hostgate.shell.state.DescriptorTarget;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies redirections in an {@link ExecutionPath}, {@code /dev/tcp} and {@code /dev/udp} among
 * them.
 */
record Redirections(ExecutionPath execution) {
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final int FIRST_NAMED_DESCRIPTOR = 10;

  /**
   * Applies redirections. Unless all of them are likely to succeed, the command may also fail
   * without running.
   *
   * @param temporary whether they are undone when the command ends
   */
  void apply(List<Redirect> redirects, boolean temporary) {
    ShellState before = execution.state;
    boolean certain = true;
    for (Redirect redirect : redirects) {
      String number = redirect.descriptor();
      boolean named = number != null && !DIGIT.matchesAllOf(number);
      if (number != null && named) {
        number = allocate(number, redirect);
      }
      certain &= apply(redirect, number, temporary && !named);
    }
    if (!certain) {
      execution.mayNotStart(before);
    }
  }

  private boolean apply(Redirect redirect, @Nullable String number, boolean temporary) {
    String input = number == null ? "0" : number;
    Redirect.Operator operator = redirect.operator();
    if (operator == Redirect.Operator.HEREDOC || operator == Redirect.Operator.HERE_STRING) {
      PartialString text = new WordExpander(execution).text(redirect.target());
      PartialString body = operator == Redirect.Operator.HEREDOC ? text : text.plus("\n");
      new DescriptorStreams(execution)
          .openForReading(input, List.of(new WrittenContent.Literal(body)), temporary);
      return true;
    }
    List<PartialString> fields = new WordExpander(execution).fields(redirect.target(), true);
    PartialString target =
        fields.size() == 1 ? fields.get(0) : PartialString.unknown("an ambiguous redirection");
    if (operator == Redirect.Operator.READ || operator == Redirect.Operator.READ_WRITE) {
      return openFile(input, target, operator == Redirect.Operator.READ_WRITE, temporary);
    }
    boolean duplicates =
        operator == Redirect.Operator.DUPLICATE_INPUT
            || operator == Redirect.Operator.DUPLICATE_OUTPUT;
    String output = number == null ? "1" : number;
    if (duplicates && !namesFile(target)) {
      String source = CharMatcher.is('-').trimTrailingFrom(target.chars());
      DescriptorTarget copied =
          source.isEmpty()
              ? DescriptorTarget.NULL
              : new DescriptorStreams(execution).descriptor(source);
      new DescriptorStreams(execution)
          .redirect(
              operator == Redirect.Operator.DUPLICATE_INPUT ? input : output, copied, temporary);
      return true;
    }
    // Bash expands the word after >& a second time if it is no descriptor.
    return openForWriting(
        operator,
        output,
        duplicates ? SecondExpansion.expand(execution, target) : target,
        temporary);
  }

  private boolean openFile(
      String number, PartialString target, boolean writable, boolean temporary) {
    boolean startUnknown = target.knownPrefix().isEmpty() && !target.isEmpty();
    if (writable && startUnknown) {
      execution.context.handlers.findings().unknownPathOpened(execution, target);
    }
    WrittenContent content = new DescriptorStreams(execution).contentOf(target);
    new DescriptorStreams(execution).openForReading(number, List.of(content), temporary);
    if (writable && !SocketPaths.connects(execution, target)) {
      FileOverlay files = new FileOverlay(execution);
      files.write(files.absolute(target), WrittenContent.unknown("what is written through <>"));
    }
    return !(content instanceof WrittenContent.Literal literal) || literal.text().isKnown();
  }

  private boolean openForWriting(
      Redirect.Operator operator, String number, PartialString target, boolean temporary) {
    FileOverlay files = new FileOverlay(execution);
    PartialString path = files.absolute(target);
    String standard = DescriptorStreams.descriptorOf(path.chars());
    DescriptorTarget descriptor = new DescriptorTarget(DescriptorTarget.Kind.FILE, path.chars());
    boolean certain = true;
    if (SocketPaths.connects(execution, target)) {
      descriptor = DescriptorTarget.EXTERNAL;
      certain = false;
    } else if (standard != null || path.is("/dev/null")) {
      descriptor =
          standard == null
              ? DescriptorTarget.NULL
              : new DescriptorStreams(execution).descriptor(standard);
    } else {
      certain =
          path.isKnown()
              && files.isDirectory(DiskSnapshot.parent(path.chars()))
              && !files.isDirectory(path.chars());
      if (operator == Redirect.Operator.APPEND || operator == Redirect.Operator.APPEND_BOTH) {
        files.append(path, WrittenContent.empty());
      } else {
        files.write(path, WrittenContent.empty());
      }
    }
    new DescriptorStreams(execution).redirect(number, descriptor, temporary);
    if (operator != Redirect.Operator.WRITE && operator != Redirect.Operator.APPEND) {
      new DescriptorStreams(execution).redirect("2", descriptor, temporary);
    }
    return certain;
  }

  /** {@code >&word} writes to a file unless the word is a descriptor. */
  private static boolean namesFile(PartialString target) {
    return !DIGIT.or(CharMatcher.is('-')).matchesAllOf(target.knownPrefix());
  }

  /**
   * For <code>{name}&gt;file</code> bash takes a free descriptor, or, with {@code >&-}, closes the
   * one that the variable holds. /
   */
  private String allocate(String variable, Redirect redirect) {
    if ("-".equals(redirect.target().plain())) {
      PartialString open = execution.variables().value(variable);
      return open == null ? variable : open.chars();
    }
    int free = FIRST_NAMED_DESCRIPTOR;
    while (execution.state.descriptors().get(Integer.toString(free)) != null
        && free < 2 * FIRST_NAMED_DESCRIPTOR) {
      free++;
    }
    Assignments.assignNamed(
        execution, PartialString.of(variable), PartialString.of(Integer.toString(free)));
    return Integer.toString(free);
  }
}
