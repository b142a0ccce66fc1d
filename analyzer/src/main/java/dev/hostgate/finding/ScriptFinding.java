package dev.hostgate.finding;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that the analysis of a whole script found.
 *
 * @param endpoint the host; for an unresolved destination, what its name is known to end with
 * @param detail why it is unresolved, what was downloaded, the syntax error, or the unread text
 * @param derivation how a host was derived; empty for the other kinds
 * @param chain the command that does it, followed by each command that leads to it, innermost first
 * @param uncalled the offset of the function that was analysed although nothing calls it, or -1
 */
public record ScriptFinding(
    Kind kind,
    String program,
    @Nullable Endpoint endpoint,
    String detail,
    Derivation derivation,
    List<Link> chain,
    int uncalled) {

  /** Returns the place of the command that does it. */
  public Place place() {
    return chain.get(0).place();
  }

  /**
   * How a host was derived.
   *
   * @param steps the steps as they are shown to people, outermost first
   * @param lines the lines of files that those steps name, in the same order
   * @param guessed the host is only an argument of a program that has no model
   */
  public record Derivation(List<String> steps, List<Line> lines, boolean guessed) {
    public static final Derivation NONE = new Derivation(List.of(), List.of(), false);
  }

  /** A line of a file, counted from 1. The file is relative to the workspace's folder. */
  public record Line(String file, int number) {}

  /**
   * One command of a chain.
   *
   * @param chooses this command passed the program or the destination to the command that it leads
   *     to
   */
  public record Link(Place place, boolean chooses) {}

  /** What was met. */
  public enum Kind {
    HOST,
    UNRESOLVED,
    /** An interpreter is given code that comes straight from the network. */
    DOWNLOAD_RUN,
    SYNTAX_ERROR,
    /** Text that was not analysed, in which a denied name still counts. */
    UNREAD
  }

  /**
   * Where a command is: in one of the analysed steps, or in a script or string that they lead to.
   *
   * @param step the step's index, or -1
   * @param file the script, relative to the workspace's folder; null for text that is not a file
   * @param text all of the text that {@code span} is in
   */
  public record Place(int step, @Nullable String file, String text, Span span) {}
}
