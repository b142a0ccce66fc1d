package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.hostgate.lint.output.LintProgress;
import dev.hostgate.net.Endpoint;
import dev.hostgate.registry.Presets;
import dev.hostgate.settings.SettingsFlags;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the cases in testdata/lint, whose README describes them. */
class LintCasesTest {
  private static final Pattern WORD = Pattern.compile("\"\\$@\"|\"?[^\\s\"':/]++");

  record Case(String title, Map<String, String> files, List<String> expected) {
    @Override
    public String toString() {
      return title;
    }
  }

  @TempDir Path root;

  static List<Case> cases() throws IOException {
    List<Case> cases = new ArrayList<>();
    Path folder = Path.of(System.getProperty("hostgate.root"), "testdata/lint");
    for (String name :
        List.of("scripts", "installers", "markdown", "ci", "builds", "signal", "platforms")) {
      String all = Files.readString(folder.resolve(name + ".txt"));
      for (String text : Splitter.onPattern("(?m)^=== ").omitEmptyStrings().split(all)) {
        List<String> parts = Splitter.onPattern("(?m)^--- ").splitToList(text);
        Map<String, String> files = new LinkedHashMap<>();
        for (String part : parts.subList(1, parts.size())) {
          files.put(
              StringUtils.substringBefore(part, '\n'), StringUtils.substringAfter(part, '\n'));
        }
        List<String> expected = files.remove("expect").strip().lines().toList();
        cases.add(new Case(name + ": " + parts.get(0).strip(), files, expected));
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void findsWhatIsExpected(Case example) throws Exception {
    assertThat(lint(example, text -> text.getBytes(UTF_8)))
        .as(example.title())
        .containsExactlyElementsOf(example.expected());
  }

  @ParameterizedTest
  @MethodSource("cases")
  @Tag("full")
  void findsTheSameHoweverTheFilesAreSaved(Case example) throws Exception {
    List<String> plain = lint(example, text -> text.getBytes(UTF_8));

    assertThat(lint(example, text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8)))
        .isEqualTo(plain);
    assertThat(lint(example, text -> ("\uFEFF" + text).getBytes(UTF_16LE))).isEqualTo(plain);
    assertThat(lint(example, text -> text.getBytes(UTF_16BE))).isEqualTo(plain);
    assertThat(lint(example, text -> text.replace('\n', '\r').getBytes(UTF_8))).isEqualTo(plain);
    assertThat(lint(example, text -> text.stripTrailing().getBytes(UTF_8))).isEqualTo(plain);
  }

  private List<String> lint(Case example, Function<String, byte[]> save) throws Exception {
    Files.createDirectories(root.resolve(".git"));
    for (Map.Entry<String, String> file : example.files().entrySet()) {
      Path path = root.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      boolean policy = file.getKey().startsWith(".hostgate/");
      Files.write(path, policy ? file.getValue().getBytes(UTF_8) : save.apply(file.getValue()));
    }
    LintReport report =
        new Linter(
                root.toRealPath(), SettingsFlags.NONE, new LintProgress(System.err, false, () -> 0))
            .lint(List.of(), List.of(), true, Set.of());
    assertThat(report.faults()).isEmpty();
    return report.all().stream().map(finding -> describe(finding, example)).toList();
  }

  private static String describe(LintFinding finding, Case example) {
    FileLocation at = finding.location();
    String line = example.files().get(at.file()).lines().toList().get(at.line() - 1);
    Matcher word = WORD.matcher(line.substring(line.offsetByCodePoints(0, at.column() - 1)));
    Endpoint host = finding.endpoint();
    return (at.file() + ":" + at.line() + " " + (word.lookingAt() ? word.group() : "?") + " ")
        + (host == null
            ? (finding.rule() == null ? "mirrors" : finding.requireRule().id())
            : host.toString().replace(Presets.entries("npm").get(0), "@npm"))
        + (host != null && finding.rule() == LintRule.DENIED_HOST ? " denied" : "")
        + (finding.excuse() == null ? "" : " suppressed");
  }
}
