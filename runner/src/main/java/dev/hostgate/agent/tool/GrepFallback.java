package dev.hostgate.agent.tool;

import com.google.common.base.Splitter;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Gemini CLI searches with ripgrep only if that is in a folder of the system. Otherwise it hands
 * the model's arguments to {@code git grep} or {@code grep}, which read them in other ways.
 */
final class GrepFallback {
  private static final Pattern SYSTEM =
      Pattern.compile("(/usr)?/s?bin/.*|(/usr/local|/opt/homebrew)/(bin|Cellar)/.*");

  /** git would read such a filter as a pathspec, which can lead out of the folder. */
  private static final Pattern LEAVING = Pattern.compile("^[:/]|\\.\\.");

  private GrepFallback() {}

  /** Returns the search as it will be made, and denies it if that could read anything. */
  static ToolUse.Search apply(ToolUse.Search search, Workspace disk, ToolObjections objections) {
    SearchFilter filter = search.filter();
    if (!filter.fallsBack() || hasRipgrep(disk)) {
      return search;
    }
    if (search.pattern().startsWith("-")) {
      objections.deny("grep would take the pattern for an option", "Start it with [-] instead");
    } else if (LEAVING.matcher(filter.glob()).find()) {
      objections.deny(filter.field() + " may lead out of the folder", "Name the folder instead");
    }
    return new ToolUse.Search(search.paths(), search.pattern(), filter.withNoExclusion());
  }

  private static boolean hasRipgrep(Workspace disk) {
    for (String folder : Splitter.on(':').split(disk.environment().getOrDefault("PATH", ""))) {
      Path program = Path.of(disk.cwd()).resolve(folder).resolve("rg");
      if (Files.isExecutable(program)) {
        return SYSTEM.matcher(String.valueOf(disk.realPath(program.toString()))).matches();
      }
    }
    return false;
  }
}
