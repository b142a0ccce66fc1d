package dev.hostgate.shell.expansion;

import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.files.GlobMatcher;
import dev.hostgate.shell.words.ShellPattern;
import dev.hostgate.shell.words.WordSegment;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** Expands a field's wildcards into the names of files, as the last step of word expansion. */
final class PathnameExpansion {

  private static final String SOURCE = "the names of files that a pattern matches";

  private PathnameExpansion() {}

  /** Adds the arguments that one field becomes. */
  static void expand(
      ExecutionPath execution, List<WordSegment> field, boolean glob, List<PartialString> out) {
    List<PartialString> texts = new ArrayList<>(field.size());
    boolean active = false;
    for (WordSegment segment : field) {
      texts.add(segment.text());
      active |= glob && segment.kind() != WordSegment.Kind.QUOTED;
    }
    PartialString literal = PartialString.join("", texts);
    PartialString pattern = active ? WordSegment.pattern(field) : PartialString.EMPTY;
    // A field with a hole is unknown already, so it keeps what is known of it.
    if (!pattern.isKnown()
        || !ShellPattern.hasWildcards(pattern.chars())
        || execution.option("noglob")) {
      out.add(literal);
      return;
    }
    List<String> matches = GlobMatcher.matches(execution, execution.cwd(), pattern.chars());
    if (matches == null) {
      // No folder is named "https:", so a URL stays as it is wherever the command runs.
      String folder = literal.chars().substring(0, literal.chars().lastIndexOf('/') + 1);
      boolean plain = !ShellPattern.hasWildcards(ShellPattern.unquote(folder));
      PartialString any =
          PartialString.of(plain ? folder : "").plus(PartialString.unknown(Hole.WORDS, SOURCE));
      out.add(literal.contains("://") ? literal : any);
    } else if (!matches.isEmpty()) {
      matches.forEach(match -> out.add(PartialString.of(match)));
    } else if (!execution.option("nullglob")) {
      out.add(literal);
    }
  }
}
