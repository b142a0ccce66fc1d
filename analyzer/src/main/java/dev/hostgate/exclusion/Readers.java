package dev.hostgate.exclusion;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The programs that write no file, start no other program, and do not ask what is writable. sort
 * and tac are not among them, since they put large input in temporary files.
 */
final class Readers {
  private static final Set<String> BUILTINS =
      Set.of(":", "[", "cd", "echo", "false", "printf", "pwd", "test", "true", "type");

  /** Whatever their arguments. */
  private static final Set<String> ALWAYS =
      Set.of(
          (": basename cat cd cmp comm cut date diff dirname du echo egrep false fgrep grep head id"
                  + " jq ls md5sum nl od paste printenv pwd readlink realpath seq sha1sum sha256sum"
                  + " sleep stat tail tr true type uname wc which whoami")
              .split(" "));

  /** Unless an argument starts in one of these ways. */
  private static final Map<String, List<String>> UNLESS =
      Map.of(
          "find", List.of("-delete", "-exec", "-fls", "-fprint", "-ok", "-writable"),
          "rg", List.of("--pre", "--hostname-bin"),
          "printf", List.of("-v"),
          "test", List.of("-v", "-w"),
          "[", List.of("-v", "-w"));

  private static final String LINE = "(?:\\d++|\\$|/[^/\\\\\\[\\n]*+/)";
  private static final Pattern PRINTING_LINES =
      Pattern.compile("(?: *+" + LINE + "(?:,(?:" + LINE + "|\\+\\d++))?p *+(?:;|\\z))++");

  private Readers() {}

  static boolean isBuiltin(String program) {
    return BUILTINS.contains(program);
  }

  static boolean onlyReads(String program, List<Spelling> arguments) {
    if (ALWAYS.contains(program)) {
      return true;
    }
    List<String> words = new ArrayList<>();
    for (Spelling argument : arguments) {
      if (!argument.isFixed()) {
        return false;
      }
      words.add(argument.text());
    }
    if (program.equals("sed")) {
      return words.size() >= 2
          && words.get(0).equals("-n")
          && PRINTING_LINES.matcher(words.get(1)).matches()
          && noneStarts(words.subList(2, words.size()), List.of("-"));
    }
    List<String> writing = UNLESS.get(program);
    return writing != null && noneStarts(words, writing);
  }

  private static boolean noneStarts(List<String> words, List<String> prefixes) {
    for (String word : words) {
      for (String prefix : prefixes) {
        if (word.startsWith(prefix)) {
          return false;
        }
      }
    }
    return true;
  }
}
