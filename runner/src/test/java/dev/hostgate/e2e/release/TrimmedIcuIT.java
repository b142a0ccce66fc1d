package dev.hostgate.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** A build has only a part of ICU's data, and must answer as it would with all of it. */
@Tag("full")
class TrimmedIcuIT {
  private static final List<String> NAMES =
      List.of(
          // Mapping: case, width, other full stops, ignored characters, and what is not mapped.
          "BÜCHER.test",
          "ｅｘａｍｐｌｅ。test",
          "so\u00adft.test",
          "faß.test",
          "βόλος.test",
          // Normalisation: a combining mark, Hangul letters, and marks out of order.
          "bu\u0308cher.test",
          "\u1112\u1161\u11ab.test",
          "a\u0307\u0323.test",
          // Right to left: alone, with digits of two kinds, and mixed with Latin.
          "שלום.test",
          "مثال1١.test",
          "aשb.test",
          // Joiners: after a virama, between Persian letters, and where none may be.
          "क्\u200dष.test",
          "نامه\u200cای.test",
          "a\u200cb.test",
          // Errors: disallowed, a leading mark, bad Punycode, hyphens, empty and long labels.
          "a\ufffdb.test",
          "\u0301a.test",
          "xn--0.ü.test",
          "-ü--x-.test",
          "ü..test",
          "ü".repeat(70) + ".test");

  @Test
  void internationalNamesComeOutAsWithTheWholeLibrary(@TempDir Path scratch) throws Exception {
    Caller caller = new Caller(scratch);
    caller.environment.put("HOSTGATE_SERVER", "off");
    Path launcher = CheckoutCopy.copyTo(caller.scratch.resolve("copy"));
    caller.environment.put("HOSTGATE", launcher.toString());
    Files.write(caller.project.resolve("requests"), requests());
    Files.writeString(caller.project.resolve("wide"), "curl 日本.test; curl ｅ\u0301.test");
    // The text report underlines each host, for which it needs the width of its characters.
    String check = "\"$HOSTGATE\" check --batch <requests; \"$HOSTGATE\" check \"$(<wide)\"";
    Path shipped;
    try (Stream<Path> jars = Files.list(launcher.resolveSibling("target/builds/current/lib"))) {
      shipped = icuAmong(jars);
    }
    assertThat(Files.size(shipped)).isLessThan(3_500_000);

    Outcome trimmed = caller.script(check);
    Files.copy(wholeLibrary(), shipped, StandardCopyOption.REPLACE_EXISTING);
    Outcome whole = caller.script(check);

    assertThat(trimmed.err()).isEmpty();
    assertThat(trimmed.out().lines()).containsExactlyElementsOf(whole.out().lines().toList());
    assertThat(trimmed.out().lines().limit(NAMES.size()))
        .map(answer -> JsonMapper.shared().readTree(answer).at("/hosts/0/host").asString(""))
        .startsWith(
            "xn--bcher-kva.test",
            "example.test",
            "soft.test",
            "xn--fa-hia.test",
            "xn--nxasmm1c.test",
            "xn--bcher-kva.test")
        .contains("xn--9dbne9b.test", "xn--11b2ezcw70k.test", "xn--mgba3gch31f060k.test");
  }

  /** The names above, and then one for every 61st character of the planes that have scripts. */
  private static List<String> requests() {
    List<String> names = new ArrayList<>(NAMES);
    for (int c = 0xa0; c < 0x20000; c += 61) {
      if (Character.getType(c) != Character.SURROGATE) {
        names.add("a" + Character.toString(c) + ".test");
      }
    }
    return names.stream()
        .map(name -> Map.of("command", "curl 'https://" + name + "'"))
        .map(JsonMapper.shared()::writeValueAsString)
        .toList();
  }

  /** Returns the jar that a user of the Java API gets from Maven. */
  private static Path wholeLibrary() throws Exception {
    String classPath = System.getProperty("java.class.path");
    Path jar = icuAmong(Stream.of(classPath.split(File.pathSeparator)).map(Path::of));
    assertThat(Files.size(jar)).isGreaterThan(10_000_000);
    return jar;
  }

  private static Path icuAmong(Stream<Path> jars) {
    return jars.filter(jar -> jar.getFileName().toString().startsWith("icu4j-"))
        .collect(MoreCollectors.onlyElement());
  }
}
