package dev.hostgate.shell.files;

import com.google.common.base.Splitter;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.words.ShellPattern;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a glob matches, on the disk and among those that the command has written.
 */
public final class GlobMatcher {
  private static final int MAX_MATCHES = 1024;

  private GlobMatcher() {}

  /** Returns the matches, spelled as the pattern is; null if they are too many or not known. */
  public static @Nullable List<String> matches(
      ExecutionPath execution, PartialString folder, String pattern) {
    boolean recursive = pattern.contains("**") && execution.option("globstar");
    if ((!folder.isKnown() && !pattern.startsWith("/"))
        || recursive
        || execution.option("nocaseglob")) {
      return null;
    }
    FileOverlay files = new FileOverlay(execution);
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
          if (names.size() > execution.context.handlers.files().largestGlobbedFolder()) {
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
