package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.FileRef.Presence;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** The files of the folder in which make runs, and its functions on them. */
record MakeFiles(ToolCall call, FileRef folder) {
  /** Marks a target whose recipe has run, since not every program's writes are known. */
  private static final String MADE = "made by make";

  /** Marks the folder of such a target. */
  private static final String FILLED = "filled by make";

  private static final String UNKNOWN = String.valueOf(Hole.ANY.mark());

  FileRef file(String name) {
    return name.startsWith("~/")
        ? call.fileWithTilde(PartialString.of(name))
        : folder.resolve(name);
  }

  Presence presence(String name) {
    FileRef file = file(name);
    Presence presence = file.presence();
    return presence == Presence.ABSENT && file.isMarked(MADE) ? Presence.UNKNOWN : presence;
  }

  void noteMade(String target, boolean phony) {
    call.file("/").mark(MADE);
    FileRef parent = file(target).parent();
    if (!phony && parent != null) {
      file(target).mark(MADE);
      parent.mark(FILLED);
    }
  }

  /** Tells whether a recipe may have made a file that this pattern, which has no match, matches. */
  private boolean mayMatchLater(String pattern, boolean inRecipe) {
    FileRef parent = file(pattern).parent();
    return inRecipe
        ? call.file("/").isMarked(MADE)
        : parent != null
            && !parent.equals(folder)
            && (parent.isMarked(FILLED) || parent.isMarked(MADE));
  }

  String apply(String function, List<String> arguments, boolean inRecipe) {
    if (function.equals("file")) {
      return readOrWrite(arguments);
    }
    StringJoiner results = new StringJoiner(" ");
    for (String word : MakeSyntax.words(arguments.get(0))) {
      call.step();
      int before = results.length();
      if (function.equals("abspath")) {
        results.add(file(word).path().chars());
      } else if (function.equals("wildcard") && StringUtils.containsAny(word, '*', '?', '[')) {
        folder
            .glob(word.startsWith("~/") ? file(word).path().chars() : word)
            .forEach(match -> results.add(spelledLike(word, match)));
      } else if (presence(word) != Presence.ABSENT) {
        String name =
            function.equals("realpath") || word.startsWith("~/") ? file(word).path().chars() : word;
        results.add(presence(word) == Presence.PRESENT ? name : UNKNOWN);
      }
      if (results.length() == before && mayMatchLater(word, inRecipe)) {
        results.add(UNKNOWN);
      }
    }
    return results.toString();
  }

  /** Returns a match with as many folders as the pattern has, and the pattern's own start. */
  private static String spelledLike(String pattern, FileRef match) {
    String path = match.path().chars();
    if (!match.path().isKnown() || pattern.startsWith("~")) {
      return match.path().isKnown() ? path : UNKNOWN;
    }
    int start = pattern.lastIndexOf('/', StringUtils.indexOfAny(pattern, '*', '?', '[')) + 1;
    String rest = StringUtils.stripEnd(pattern.substring(start), "/");
    if (("/" + rest + "/").matches(".*/\\.\\.?/.*")) {
      return path;
    }
    int cut = StringUtils.lastOrdinalIndexOf(path, "/", StringUtils.countMatches(rest, '/') + 1);
    return pattern.substring(0, start)
        + path.substring(cut + 1)
        + (pattern.endsWith("/") ? "/" : "");
  }

  private String readOrWrite(List<String> arguments) {
    String operation = arguments.get(0).strip();
    FileRef file = file(StringUtils.stripStart(operation, "<> \t"));
    if (operation.startsWith("<")) {
      PartialString text = file.read();
      return text == null ? "" : StringUtils.removeEnd(text.chars(), "\n");
    }
    PartialString text =
        PartialString.of(
            arguments.size() < 2 ? "" : StringUtils.removeEnd(arguments.get(1), "\n") + "\n");
    if (operation.startsWith(">>")) {
      file.append(text);
    } else {
      file.write(text);
    }
    return "";
  }
}
