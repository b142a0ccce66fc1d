package dev.hostgate.shell.interpreter;

import com.google.common.base.CharMatcher;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.net.Ports;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.files.DescriptorStreams;
import dev.hostgate.shell.files.DiskSnapshot;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.state.DescriptorTarget;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies redirections in an {@link ExecutionPath}, {@code /dev/tcp} and {@code /dev/udp} among
 * them.
 */
public record Redirections(ExecutionPath execution) {
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final int FIRST_NAMED_DESCRIPTOR = 10;

  /**
   * Applies them. Unless they all look set to succeed, the command may also fail without running.
   *
   * @param temporary undo them when the command ends
   */
  public void apply(List<Redirect> redirects, boolean temporary) {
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

  /** Returns what reading from a path gives. */
  public WrittenContent contentOf(PartialString path) {
    return connects(path)
        ? WrittenContent.unknown("what a socket receives")
        : execution.files().data(execution.files().absolute(path));
  }

  public void openForReading(String number, List<WrittenContent> contents, boolean temporary) {
    String stream =
        DescriptorStreams.name(execution.context, execution.frame, execution.span, number + "<");
    execution.state = execution.state.with(execution.state.effects().withStream(stream, contents));
    set(number, new DescriptorTarget(DescriptorTarget.Kind.STREAM, stream), temporary);
    if (temporary) {
      execution.onExit(state -> state.with(state.effects().withoutStream(stream)));
    }
  }

  private boolean apply(Redirect redirect, @Nullable String number, boolean temporary) {
    String input = number == null ? "0" : number;
    Redirect.Operator operator = redirect.operator();
    if (operator == Redirect.Operator.HEREDOC || operator == Redirect.Operator.HERE_STRING) {
      PartialString text = execution.expansion().text(redirect.target());
      PartialString body = operator == Redirect.Operator.HEREDOC ? text : text.plus("\n");
      openForReading(input, List.of(new WrittenContent.Literal(body)), temporary);
      return true;
    }
    List<PartialString> fields = execution.expansion().fields(redirect.target(), true);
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
          source.isEmpty() ? DescriptorTarget.NULL : execution.streams().descriptor(source);
      set(operator == Redirect.Operator.DUPLICATE_INPUT ? input : output, copied, temporary);
      return true;
    }
    // Bash expands the word after >& a second time if it is no descriptor.
    return openForWriting(
        operator,
        output,
        duplicates ? ShellTextRunner.expand(execution, target) : target,
        temporary);
  }

  private boolean openFile(
      String number, PartialString target, boolean writable, boolean temporary) {
    boolean vague = target.knownPrefix().isEmpty() && !target.isEmpty();
    if (writable && vague && execution.context.survey == null) {
      execution.reportUnresolved("bash", target.explain("a path that may be under /dev/tcp"), null);
    }
    WrittenContent content = contentOf(target);
    openForReading(number, List.of(content), temporary);
    if (writable && !connects(target)) {
      FileOverlay files = execution.files();
      files.write(files.absolute(target), WrittenContent.unknown("what is written through <>"));
    }
    return !(content instanceof WrittenContent.Literal literal) || literal.text().isKnown();
  }

  private boolean openForWriting(
      Redirect.Operator operator, String number, PartialString target, boolean temporary) {
    FileOverlay files = execution.files();
    PartialString path = files.absolute(target);
    String standard = DescriptorStreams.descriptorOf(path.chars());
    DescriptorTarget descriptor = new DescriptorTarget(DescriptorTarget.Kind.FILE, path.chars());
    boolean certain = true;
    if (connects(target)) {
      descriptor = DescriptorTarget.OUTSIDE;
      certain = false;
    } else if (standard != null || path.is("/dev/null")) {
      descriptor =
          standard == null ? DescriptorTarget.NULL : execution.streams().descriptor(standard);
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
    set(number, descriptor, temporary);
    if (operator != Redirect.Operator.WRITE && operator != Redirect.Operator.APPEND) {
      set("2", descriptor, temporary);
    }
    return certain;
  }

  /** {@code >&word} writes to a file unless the word is a descriptor. */
  private static boolean namesFile(PartialString target) {
    return !DIGIT.or(CharMatcher.is('-')).matchesAllOf(target.knownPrefix());
  }

  /** Reports the contact if a path is one of bash's own for a socket. */
  private boolean connects(PartialString path) {
    if (!path.startsWith("/dev/tcp/") && !path.startsWith("/dev/udp/")) {
      String start = path.knownPrefix();
      boolean may =
          !path.isKnown()
              && start.startsWith("/dev/")
              && ("/dev/tcp/".startsWith(start) || "/dev/udp/".startsWith(start));
      if (may) {
        execution.reportUnresolved("bash", path.explain("a path that may be under /dev/tcp"), null);
      }
      return may;
    }
    PartialString address = path.substring("/dev/tcp/".length());
    int slash = address.indexOf('/');
    if (slash >= 0 || !address.isKnown()) {
      Integer port = Ports.parse(address.chars().substring(slash + 1));
      PartialString host = slash < 0 ? address : address.substring(0, slash);
      ContactFindings.report(
          execution,
          "bash",
          host,
          port,
          List.of("a redirection to " + path.chars().substring(0, 8)));
    }
    return true;
  }

  /**
   * For <code>{name}&gt;file</code> bash takes a free descriptor, and closes the one in the name.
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

  private void set(String number, DescriptorTarget descriptor, boolean temporary) {
    if (temporary) {
      PossibleValues<DescriptorTarget> old = execution.state.descriptors().get(number);
      execution.onExit(state -> state.withDescriptors(state.descriptors().withSlot(number, old)));
    }
    execution.state =
        execution.state.withDescriptors(execution.state.descriptors().with(number, descriptor));
  }
}
