package dev.hostgate.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.settings.SettingsFlags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The notes about writes to a file that the sandbox has replaced. */
class BlockedPathsTest {
  @TempDir Path scratch;

  @Test
  void aWriteToTheListOfCertificatesGetsNoNote() throws Exception {
    assertThat(notesAfterWriting(SandboxPolicyBuilder.CERTIFICATES, "./start.sh")).isEmpty();
  }

  @Test
  void itGetsOneIfTheCommandNamesTheList() throws Exception {
    assertThat(notesAfterWriting(SandboxPolicyBuilder.CERTIFICATES, "tee replaced.txt"))
        .singleElement()
        .asString()
        .contains("tee could not write", "replaced.txt");
  }

  @Test
  void aWriteToAnyOtherReplacedFileGetsANote() throws Exception {
    assertThat(notesAfterWriting("the sandbox's resolver", "./start.sh"))
        .singleElement()
        .asString()
        .contains("tee could not write", "replaced.txt");
  }

  private List<String> notesAfterWriting(String whyReplaced, String command) throws Exception {
    CliFixture user = new CliFixture(scratch);
    Path home = user.hostgatePaths().home();
    Path file = Files.writeString(user.root.resolve("replaced.txt"), "real");
    SandboxPolicy policy =
        SandboxPolicy.in(home, user.project, user.project).replace(file, "", whyReplaced).build();
    PathPermissions permissions = new PathPermissions(policy.paths(), home, true);
    CommandRunner.Request request =
        new CommandRunner.Request(
            command,
            user.project,
            false,
            false,
            false,
            SettingsFlags.NONE,
            List.of(),
            0,
            new RunKind.Command());
    BlockedPaths blocked =
        new BlockedPaths(
            request,
            user.policyContext(),
            policy,
            permissions,
            new SupervisedPaths(permissions, policy, Map.of(), List.of()));

    blocked.recordWrite("tee", file);

    return blocked.notes().take(false);
  }
}
