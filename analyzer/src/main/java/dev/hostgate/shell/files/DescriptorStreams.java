package dev.hostgate.shell.files;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.DescriptorTarget;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.WrittenContent;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads from and writes to the file descriptors of an {@link ExecutionPath}. */
public record DescriptorStreams(ExecutionPath execution) {
  /**
   * Names a stream after the place that creates it, so that each round of a loop makes the same
   * one.
   */
  public static String name(AnalysisContext context, CallFrame frame, Span span, String role) {
    return role
        + context.nesting.depth()
        + ":"
        + span.start()
        + ":"
        + frame.source().text().length();
  }

  public static ShellState attach(ShellState state, String descriptor, String stream) {
    return state.withDescriptors(
        state
            .descriptors()
            .with(descriptor, new DescriptorTarget(DescriptorTarget.Kind.STREAM, stream)));
  }

  /** Sends standard output into a new, empty stream. */
  public static ShellState pipeOutput(ShellState state, String stream) {
    return attach(state, "1", stream)
        .with(state.effects().withStream(stream, List.of(WrittenContent.empty())));
  }

  /** Returns the descriptor that a path such as /dev/stdin stands for, or null. */
  public static @Nullable String descriptorOf(String path) {
    if (path.startsWith("/dev/fd/") || path.startsWith("/proc/self/fd/")) {
      return DiskSnapshot.name(path);
    }
    return switch (path) {
      case "/dev/stdin" -> "0";
      case "/dev/stdout" -> "1";
      case "/dev/stderr" -> "2";
      default -> null;
    };
  }

  public DescriptorTarget descriptor(String number) {
    DescriptorTarget descriptor = execution.pick(number, execution.state.descriptors().get(number));
    return descriptor == null ? DescriptorTarget.EXTERNAL : descriptor;
  }

  /** Tells whether anything in the command can read what is written to a descriptor. */
  public boolean isCaptured(String number) {
    DescriptorTarget.Kind kind = descriptor(number).kind();
    return kind == DescriptorTarget.Kind.STREAM || kind == DescriptorTarget.Kind.FILE;
  }

  /** Returns what is left to read, and leaves it there. */
  public WrittenContent content(String number) {
    DescriptorTarget descriptor = descriptor(number);
    PossibleValues<WrittenContent> stream =
        execution.state.effects().streams().get(descriptor.name());
    if (descriptor.kind() == DescriptorTarget.Kind.STREAM && stream != null) {
      return execution.pick(descriptor.name(), stream.values(), WrittenContent::generalise);
    }
    return descriptor.kind() == DescriptorTarget.Kind.NULL
        ? WrittenContent.empty()
        : WrittenContent.unknown(
            number.equals("0") ? "standard input" : "file descriptor " + number);
  }

  /** Sets what may be left to read. */
  public void leave(String number, List<WrittenContent> rest) {
    DescriptorTarget descriptor = descriptor(number);
    if (descriptor.kind() == DescriptorTarget.Kind.STREAM) {
      execution.state =
          execution.state.with(execution.state.effects().withStream(descriptor.name(), rest));
    }
  }

  public void write(String number, WrittenContent content) {
    DescriptorTarget descriptor = descriptor(number);
    PossibleValues<WrittenContent> stream =
        execution.state.effects().streams().get(descriptor.name());
    if (descriptor.kind() == DescriptorTarget.Kind.FILE) {
      new FileOverlay(execution).append(PartialString.of(descriptor.name()), content);
    } else if (descriptor.kind() == DescriptorTarget.Kind.STREAM && stream != null) {
      List<WrittenContent> longer = new ArrayList<>();
      for (WrittenContent old : stream.values()) {
        WrittenContent now = old.plus(content);
        execution.context.budget.characters(
            now instanceof WrittenContent.Literal text ? text.text().length() : 0);
        longer.add(now);
      }
      leave(number, longer);
    }
  }

  /** Returns what reading from a path gives. */
  public WrittenContent contentOf(PartialString path) {
    return SocketPaths.connects(execution, path)
        ? WrittenContent.unknown("what a socket receives")
        : new FileOverlay(execution).data(new FileOverlay(execution).absolute(path));
  }

  /** Opens a descriptor from which any one of {@code contents} may be read. */
  public void openForReading(String number, List<WrittenContent> contents, boolean temporary) {
    String stream = name(execution.context, execution.frame, execution.span, number + "<");
    execution.state = execution.state.with(execution.state.effects().withStream(stream, contents));
    redirect(number, new DescriptorTarget(DescriptorTarget.Kind.STREAM, stream), temporary);
    if (temporary) {
      execution.onExit(state -> state.with(state.effects().withoutStream(stream)));
    }
  }

  /** Points a descriptor at a target; if {@code temporary}, only until the command ends. */
  public void redirect(String number, DescriptorTarget descriptor, boolean temporary) {
    if (temporary) {
      PossibleValues<DescriptorTarget> old = execution.state.descriptors().get(number);
      execution.onExit(state -> state.withDescriptors(state.descriptors().withValues(number, old)));
    }
    execution.state =
        execution.state.withDescriptors(execution.state.descriptors().with(number, descriptor));
  }
}
