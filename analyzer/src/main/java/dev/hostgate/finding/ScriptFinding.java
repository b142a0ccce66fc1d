package dev.hostgate.finding;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a survey of a file met.
 *
 * @param endpoint the host; of an unresolved destination, what its name is known to end with
 * @param detail why it is unresolved, what was downloaded, the error, or the unread text
 * @param via the steps by which a host was derived
 * @param places the command that does it, then each that leads to it, outward
 * @param uncalled where the function starts that was run although nothing calls it; else -1
 */
public record ScriptFinding(
    Kind kind,
    String program,
    @Nullable Endpoint endpoint,
    String detail,
    List<String> via,
    List<Place> places,
    int uncalled) {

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
   * A command in one of the survey's steps, or in a script that they lead to.
   *
   * @param step the step's index, or -1
   * @param file the script, relative to the workspace's folder; null for text that is no file
   * @param text all of the text that {@code span} is in
   * @param chooses this command has given the one before it its program or its destination
   */
  public record Place(int step, @Nullable String file, String text, Span span, boolean chooses) {}
}
