package dev.hostgate.sandbox.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.SandboxSettings.PathRule;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.settings.SettingsFlags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathGlobsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          missing/file | missing/file
          *.pem        | .hidden.pem x.pem
          **/*.pem     | .hidden.pem a/b/y.pem x.pem
          ~/?/b        | a/b
          a/**         | a
          a/**/*       | a
          missing/**   | missing
          {a,c}/*      | a/b a/loop c/[id] c/d
          **/b/**      | a/b
          c/[id]       | c/[id] c/d
          c/[id        | ''
          """)
  void expands(String text, String expected, @TempDir Path scratch) throws Exception {
    Path base = scratch.resolve("[not a pattern]*");
    for (String file : List.of("x.pem", ".hidden.pem", "a/b/y.pem", "c/[id]", "c/d")) {
      Files.createDirectories(base.resolve(file).getParent());
      Files.createFile(base.resolve(file));
    }
    Files.createSymbolicLink(base.resolve("a/loop"), base);
    // Other entries are searched for in the same walk, and must not change the result.
    Files.writeString(
        Files.createDirectories(base.resolve(".config/hostgate")).resolve("settings.json"),
        """
        {"sandbox": {"filesystem": {"denyRead": ["~/**/a", "~/**/*.pem"], "allowWrite": ["~/**/d"]}}}""");
    PolicyContext policyContext =
        PolicyContext.open(base, Map.of("HOME", base.toString()), SettingsFlags.NONE);
    PathGlobs globs = new PathGlobs(policyContext.sandbox(), base);
    PathRule rule = new PathRule(text, base, base.resolve(text).toString(), SettingOrigin.DEFAULT);

    assertThat(String.join(" ", relative(base, globs.expand(rule, true)))).isEqualTo(expected);
    assertThat(relative(base, globs.expand(policyContext.sandbox().denyRead().get(1), true)))
        .containsExactly(".hidden.pem", "a/b/y.pem", "x.pem");
    assertThat(relative(base, globs.expand(policyContext.sandbox().allowWrite().get(0), false)))
        .containsExactly("c/d");
  }

  private static List<String> relative(Path base, List<Path> paths) {
    return paths.stream().map(path -> base.relativize(path).toString()).toList();
  }
}
