package dev.hostgate.agent.tool;

import static dev.hostgate.agent.tool.PathSpellings.BLANK;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.agent.tool.ToolUse.NewText;
import dev.hostgate.call.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the format of Codex's {@code apply_patch}, which other agents also use. Any line that one
 * of them could take for a header counts as one. The new content is worked out only for a patch
 * that follows the format strictly.
 */
final class PatchFormat {
  private static final Pattern HEADER =
      Pattern.compile(
          "\\*\\*\\*\\s*+(Add File|Update File|Delete File|Move to): ?(.*)",
          Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

  /** What an agent ignores when the lines do not match exactly. */
  private static final CharMatcher FORGIVEN =
      CharMatcher.inRange('!', '~').negate().or(CharMatcher.anyOf("-'\"\\"));

  private record Section(char kind, String path, List<String> lines) {}

  private PatchFormat() {}

  static List<ToolUse> uses(String patch) throws BadInputException {
    List<Section> sections = new ArrayList<>();
    boolean strict = patch.indexOf('\r') < 0 && TextReplacement.isWrittenAsItIs(patch, false);
    for (String line : Splitter.onPattern("\r?\n").split(BLANK.trimTrailingFrom(patch))) {
      Matcher header = HEADER.matcher(BLANK.trimLeadingFrom(line));
      if (header.matches()) {
        char kind = Character.toUpperCase(header.group(1).charAt(0));
        sections.add(new Section(kind, header.group(2), new ArrayList<>()));
        strict &= line.startsWith("*");
      } else if (line.contains("\r") && HEADER.matcher(line).find()) {
        throw new BadInputException("the patch has a header after a lone carriage return");
      } else if (!sections.isEmpty()) {
        sections.get(sections.size() - 1).lines().add(line);
      }
    }
    if (!sections.isEmpty()) {
      List<String> last = sections.get(sections.size() - 1).lines();
      strict &= !last.isEmpty() && last.remove(last.size() - 1).equals("*** End Patch");
    }
    List<ToolUse> uses = new ArrayList<>();
    for (int at = 0; at < sections.size(); at++) {
      boolean moves = at + 1 < sections.size() && sections.get(at + 1).kind() == 'M';
      uses.addAll(uses(sections.get(at), moves, strict));
    }
    return uses;
  }

  private static List<ToolUse> uses(Section section, boolean moves, boolean strict) {
    String path = section.path();
    List<String> lines = section.lines();
    return switch (section.kind()) {
      case 'A' -> List.of(new ToolUse.Write(path, old -> strict ? added(lines) : null, false));
      case 'D' -> List.of(new ToolUse.Remove(path));
      case 'M' -> List.of(new ToolUse.Write(path, NewText.UNKNOWN, false));
      default ->
          moves && lines.isEmpty()
              ? List.of(new ToolUse.Read(path), new ToolUse.Remove(path))
              : List.of(
                  new ToolUse.Write(
                      path, old -> strict && !moves ? updated(old, lines) : null, false));
    };
  }

  private static @Nullable String added(List<String> lines) {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      if (!line.startsWith("+")) {
        return null;
      }
      text.append(line, 1, line.length()).append('\n');
    }
    return text.toString();
  }

  private static @Nullable String updated(String before, List<String> body) {
    if (before.indexOf('\r') >= 0) {
      return null;
    }
    List<String> file = before.lines().toList();
    List<String> loose = file.stream().map(FORGIVEN::removeFrom).toList();
    List<String> result = new ArrayList<>();
    int done = 0;
    for (List<String> hunk : hunks(body)) {
      List<String> old = side(hunk, '-');
      List<String> sought = old.stream().map(FORGIVEN::removeFrom).toList();
      int at = Collections.indexOfSubList(loose, sought);
      if (!hunk.stream().allMatch(line -> line.isEmpty() || " +-".indexOf(line.charAt(0)) >= 0)
          || old.isEmpty()
          || at < done
          || at != Collections.lastIndexOfSubList(loose, sought)
          || !file.subList(at, at + old.size()).equals(old)) {
        return null;
      }
      result.addAll(file.subList(done, at));
      result.addAll(side(hunk, '+'));
      done = at + old.size();
    }
    result.addAll(file.subList(done, file.size()));
    return result.isEmpty() ? "" : String.join("\n", result) + "\n";
  }

  private static List<List<String>> hunks(List<String> body) {
    List<List<String>> hunks = new ArrayList<>(List.of(new ArrayList<>()));
    for (String line : body) {
      if (line.startsWith("@@") || line.equals("*** End of File")) {
        hunks.add(new ArrayList<>());
      } else {
        hunks.get(hunks.size() - 1).add(line);
      }
    }
    hunks.removeIf(List::isEmpty);
    return hunks;
  }

  /** Returns the lines that a hunk expects, or those that it leaves. */
  private static List<String> side(List<String> hunk, char sign) {
    return hunk.stream()
        .filter(line -> line.isEmpty() || line.charAt(0) == ' ' || line.charAt(0) == sign)
        .map(line -> line.isEmpty() ? line : line.substring(1))
        .toList();
  }
}
