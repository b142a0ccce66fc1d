package dev.hostgate.tool.ssh;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fills in tokens such as {@code %h}. One that is not given stands for an unknown word. */
final class SshTokens {
  private static final int MAX_ADDED = 65_536;

  private SshTokens() {}

  static PartialString expand(PartialString template, Map<Character, PartialString> tokens) {
    List<PartialString> pieces = new ArrayList<>();
    String chars = template.chars();
    int copied = 0;
    int added = 0;
    int at = chars.indexOf('%');
    while (at >= 0 && at + 1 < chars.length()) {
      char token = chars.charAt(at + 1);
      PartialString value =
          token == '%'
              ? PartialString.of("%")
              : tokens.getOrDefault(
                  token, PartialString.unknown(Hole.WORD, "the value of a % token"));
      added += value.length() + 1;
      if (added > MAX_ADDED) {
        return PartialString.unknown("a setting whose % tokens make it too long");
      }
      pieces.add(template.substring(copied, at));
      pieces.add(value);
      copied = at + 2;
      at = chars.indexOf('%', copied);
    }
    pieces.add(template.substring(copied));
    return PartialString.join("", pieces);
  }
}
