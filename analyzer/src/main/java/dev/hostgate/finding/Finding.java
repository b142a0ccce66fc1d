package dev.hostgate.finding;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something a command may do that bears on the network. */
public sealed interface Finding {
  /** Returns the program that does it, as the command names it. */
  String program();

  /** Returns the simple command, in the analysed text, that does it or leads to it. */
  Span span();

  /** A contact, with the steps by which the host was derived, outermost first. */
  record Host(Endpoint endpoint, String program, List<String> via, Span span) implements Finding {
    public Host {
      via = List.copyOf(via);
    }
  }

  /**
   * A network tool runs, but its destination cannot be known beforehand.
   *
   * @param ending what the host's name is known to end with, in lower case, and its port
   */
  record Unresolved(String program, String why, @Nullable Endpoint ending, Span span)
      implements Finding {}

  /** Code runs that cannot be read. */
  record Opaque(String program, Span span) implements Finding {}

  /**
   * Shell text that was not analysed, after a syntax error or when the step budget ran out. It
   * comes with an {@link Unresolved} finding or a syntax error, and a denied name in it still
   * counts.
   */
  record Unread(String text, String program, Span span) implements Finding {}

  /**
   * An {@link Unresolved} or {@link Unread} finding in a command that declares its hosts and whose
   * connections will be checked as it runs. It no longer keeps the network off, but a denied name
   * in it still counts. /
   */
  record Settled(Finding original) implements Finding {
    @Override
    public String program() {
      return original.program();
    }

    @Override
    public Span span() {
      return original.span();
    }
  }
}
