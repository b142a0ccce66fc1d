package dev.hostgate.policy;

import dev.hostgate.Decision;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.UrlRedaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Verdict} and its parts. The constructors remove the secrets of URLs from every
 * text that comes from a command.
 */
record VerdictRecord(
    Reason reason,
    String message,
    List<Host> hosts,
    List<Unresolved> unresolved,
    List<Opaque> opaque,
    @Nullable SyntaxError syntaxError)
    implements Verdict {
  VerdictRecord {
    hosts = List.copyOf(hosts);
    unresolved = List.copyOf(unresolved);
    opaque = List.copyOf(opaque);
  }

  @Override
  public Decision decision() {
    return reason.decision();
  }

  /** Where in the command something is. */
  record Place(int line, int column, int start, int end) {}

  /** Something that has a place. */
  interface Placed extends Located {
    Place place();

    @Override
    default int line() {
      return place().line();
    }

    @Override
    default int column() {
      return place().column();
    }

    @Override
    default int start() {
      return place().start();
    }

    @Override
    default int end() {
      return place().end();
    }
  }

  /** See {@link Host}. */
  record JudgedHost(
      String host,
      @Nullable Integer port,
      Status status,
      @Nullable String entry,
      @Nullable String entryOrigin,
      String program,
      List<String> via,
      Place place)
      implements Host, Placed {
    JudgedHost {
      program = UrlRedaction.clean(program);
      via = UrlRedaction.clean(via);
    }

    @Override
    public String endpoint() {
      return new Endpoint(host, port).toString();
    }
  }

  /** See {@link Unresolved}. */
  record UnknownDestination(String program, String why, Place place) implements Unresolved, Placed {
    UnknownDestination {
      program = UrlRedaction.clean(program);
      why = UrlRedaction.clean(why);
    }
  }

  /** See {@link Opaque}. */
  record UnreadableCode(String program, Place place) implements Opaque, Placed {
    UnreadableCode {
      program = UrlRedaction.clean(program);
    }
  }

  /** See {@code SyntaxError}. */
  record InvalidSyntax(String message, Place place) implements SyntaxError, Placed {
    InvalidSyntax {
      message = UrlRedaction.clean(message);
    }
  }
}
