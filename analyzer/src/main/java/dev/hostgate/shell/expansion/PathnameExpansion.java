package dev.hostgate.shell.expansion;

import com.google.common.base.Splitter;
import dev.hostgate.shell.files.FileOverlay;
import dev.hostgate.shell.interpreter.ExecutionPath;
import dev.hostgate.shell.words.ShellPattern;
import dev.hostgate.shell.words.WordSegment;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pathname expansion, against the disk and what the command has written so far. */
public final class PathnameExpansion {
  private static final int MAX_MATCHES = 1024;

  /** Else every script in a large folder would go through all the others. */
  private static final int MAX_NAMES_IN_SURVEY = 100;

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
    // A field with a hole is in doubt already, and keeps what is known of it.
    if (!pattern.isKnown()
        || !ShellPattern.hasWildcards(pattern.chars())
        || execution.option("noglob")) {
      out.add(literal);
      return;
    }
    List<String> matches = matches(execution, execution.cwd(), pattern.chars());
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

  /** Returns the matches, spelled as the pattern is; null if they are too many or not known. */
  public static @Nullable List<String> matches(
      ExecutionPath execution, PartialString folder, String pattern) {
    boolean recursive = pattern.contains("**") && execution.option("globstar");
    if ((!folder.isKnown() && !pattern.startsWith("/"))
        || recursive
        || execution.option("nocaseglob")) {
      return null;
    }
    FileOverlay files = execution.files();
    List<String> found = List.of("");
    String separator = "";
    for (String part : Splitter.on('/').split(pattern)) {
      List<String> next = new ArrayList<>();
      for (String prefix : found) {
        String at = prefix + separator;
        if (!ShellPattern.hasWildcards(part)) {
          next.add(at + ShellPattern.unquote(part));
        } else {
          List<String> names = files.list(files.absolute(folder, PartialString.of(at)).chars());
          if (execution.context.survey != null && names.size() > MAX_NAMES_IN_SURVEY) {
            return null;
          }
          addMatches(execution, names, part, at, next);
        }
      }
      if (next.size() > MAX_MATCHES) {
        return null;
      }
      found = next;
      separator = "/";
    }
    List<String> existing = new ArrayList<>();
    for (String match : found) {
      String path = files.absolute(folder, PartialString.of(match)).chars();
      if (match.endsWith("/") ? files.isDirectory(path) : files.exists(path)) {
        existing.add(match);
      }
    }
    return existing;
  }

  private static void addMatches(
      ExecutionPath execution, List<String> names, String part, String prefix, List<String> out) {
    ShellPattern pattern = ShellPattern.compile(part, execution.context.budget::characters);
    boolean hidden = part.startsWith(".") || part.startsWith("\\.") || execution.option("dotglob");
    for (int i = 0; i < names.size() && out.size() <= MAX_MATCHES; i++) {
      String name = names.get(i);
      if ((hidden || !name.startsWith(".")) && pattern.matches(name)) {
        out.add(prefix + name);
      }
    }
  }
}
