package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;

/** Git configuration files that use the corners of the grammar. Each character is one byte. */
final class ConfigSamples {
  static final List<String> ALL =
      List.of(
          "[core]\n\tbare = false\n\thooksPath = a b # why\n[remote \"origin\"]\n\turl = ../x\n",
          "\u00EF\u00BB\u00BF[Core]FSMonitor=x\r\n[user] name = \"a ; b\" c\r\n\temail\r\n",
          "[alias]\n a = one \\\n two\n b = \"!x \\\"y\\\" \\\\ \\t\\n\\b\"\n c =\n d = e\\",
          "top = 1\n[a.B]\nc\n[a.b \"C\\\"\\x\"] d = 1\n[ \"e\"]f=2\n[core][alias] x = !y",
          "; note \\\n[core] # note\n pager = less ; note\n pager\n pager = \"\" x\n[user]\nname=a",
          "[core \"fsmonitor\0\"]\n x = y\0z\n",
          "[include]\n\tpath = a\n\tpath = caf\u00C3\u00A9\n[core]\n\teditor\t=\tvi\t-n\r-x\n");

  private static final String PIECES = "[]\"\\\n\n\r\t =#;.-aZ1\0\f\u000B\u00EF\u00A0";

  private ConfigSamples() {}

  static String mutated(Random random) {
    StringBuilder text = new StringBuilder(ALL.get(random.nextInt(ALL.size())));
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.length());
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(at);
        case 1 -> text.append(ALL.get(random.nextInt(ALL.size())));
        case 2, 3 -> text.deleteCharAt(at);
        default -> text.insert(at, PIECES.charAt(random.nextInt(PIECES.length())));
      }
    }
    return text.toString();
  }

  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
