package dev.hostgate.lint.output;

import dev.hostgate.lint.HostChanges;
import dev.hostgate.lint.LintFinding;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the hosts that a change adds and removes, as Markdown for a pull request. */
public final class DiffOutput {
  private static final int MAX_PLACES = 3;

  /** GitHub takes 65,536 characters in a comment. */
  private static final int MAX_ROWS = 100;

  private DiffOutput() {}

  public static void write(HostChanges changes, Writer out) throws IOException {
    out.append("### Hosts that this change adds or removes\n\n");
    if (changes.added().isEmpty() && changes.removed().isEmpty()) {
      out.append("None.\n");
    } else {
      out.append("| Change | Host | Policy | Used by |\n|---|---|---|---|\n");
      rows("Added", changes.added(), out);
      rows("Removed", changes.removed(), out);
    }
    if (!changes.unresolved().isEmpty()) {
      out.append("\nIt adds commands whose destination is not known: ")
          .append(places(changes.unresolved()) + ".\n");
    }
  }

  private static void rows(String change, List<List<LintFinding>> hosts, Writer out)
      throws IOException {
    for (List<LintFinding> uses : hosts.subList(0, Math.min(hosts.size(), MAX_ROWS))) {
      LintFinding first = uses.get(0);
      boolean marked = first.rule() != null && change.equals("Added");
      String status = marked ? "**" + first.status() + "**" : first.status();
      String host = code(String.valueOf(first.endpoint()));
      out.append("| " + String.join(" | ", change, host, status, places(uses)) + " |\n");
    }
    if (hosts.size() > MAX_ROWS) {
      out.append("| " + change + " | " + (hosts.size() - MAX_ROWS) + " more | | |\n");
    }
  }

  private static String places(List<LintFinding> uses) {
    String first =
        uses.stream()
            .limit(MAX_PLACES)
            .map(
                use ->
                    code(use.program())
                        + " at "
                        + code(use.location().file() + ":" + use.location().line()))
            .collect(Collectors.joining(", "));
    return uses.size() > MAX_PLACES
        ? first + " and " + (uses.size() - MAX_PLACES) + " more"
        : first;
  }

  /**
   * A repository chooses these texts, which must end neither the code span nor the table's cell.
   */
  private static String code(String text) {
    return "`"
        + LogSafeText.text(text.isEmpty() ? "?" : text).replace("`", "\\x60").replace("|", "\\x7c")
        + "`";
  }
}
