package dev.hostgate.sandbox.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.workspace.KeyUse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which program analysis takes to want an ssh or signing key. */
class KeyUseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          git push git@a.test:r                         | git a.test:22
          /usr/bin/git clone ssh://a.test:2222/r        | git a.test:2222
          timeout 9 ssh -J b.test -o HostName=a.test x  | ssh a.test:22, ssh b.test:22
          scp f a.test:; rsync f b.test:                | scp a.test:22, rsync b.test:22
          npm install git+ssh://git@a.test/r            | npm a.test:22
          pip install git+ssh://git@a.test/r            | pip a.test:22
          cargo install --git ssh://git@a.test/r        | cargo a.test:22
          ssh-keyscan a.test; nc a.test 22              | ''
          git commit -m a                               | git MAY_SIGN
          git commit -aSkey -m a                        | git SIGNS
          git -c commit.gpgsign=true rebase main        | git SIGNS
          git -c alias.c=cherry-pick c --gpg-sign main  | git SIGNS
          git tag -sm a v1                              | git SIGNS
          git tag -v v1                                 | git VERIFIES
          git log --format=%G?                          | git VERIFIES
          git -c log.showSignature=true show            | git VERIFIES
          git status; git log -Sword; git tag; npm test | ''
          """)
  void isSeen(String command, String expected, @TempDir Path root) throws Exception {
    Path project = Files.createDirectories(root.resolve("project"));
    Map<String, String> environment =
        Map.of("HOME", root + "/home", "XDG_RUNTIME_DIR", root + "/run", "PATH", "/usr/bin:/bin");
    PolicyContext policyContext = PolicyContext.open(project, environment, SettingsFlags.NONE);
    CommandContext commandContext = CommandContext.inside(policyContext);

    CommandVerdicts.check(policyContext, command, commandContext);

    assertThat(
            commandContext.view().keyUses().stream()
                .map(KeyUseTest::describe)
                .collect(Collectors.joining(", ")))
        .isEqualTo(expected);
  }

  private static String describe(KeyUse.By by) {
    Object what = by.use() instanceof KeyUse.SshLogin login ? login.server() : by.use();
    return by.program() + " " + what;
  }
}
