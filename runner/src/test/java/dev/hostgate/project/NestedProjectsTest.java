package dev.hostgate.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.SandboxSettings.PathRule;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.Settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedProjectsTest {
  private static final String DENY = "'filesystem': {'denyRead': ['key']}";

  private CliFixture cli;

  @BeforeEach
  void makeDesk(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private Path nest(String folder, String members) throws IOException {
    return CliFixture.settings(cli.project.resolve(folder + "/.hostgate/settings.json"), members);
  }

  /** Makes the project a/b/svc, and more entries in "a" than the search looks at. */
  private String nestBeyondTheSearch() throws IOException {
    nest("a/b/svc", DENY);
    for (int i = 0; i < 4 * FolderSearch.MAX_ENTRIES; i++) {
      Files.createFile(cli.project.resolve("a/a-file-with-a-rather-long-name-" + i));
    }
    return cli.project + "/a/b/svc/key";
  }

  private List<String> denied(String command) throws Exception {
    return NestedProjects.addTo(cli.policyContext(), command).sandbox().denyRead().stream()
        .map(PathRule::absolute)
        .toList();
  }

  private void bash(String script) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script);
    builder.environment().clear();
    builder.environment().putAll(cli.environment);
    Process process = builder.directory(cli.project.toFile()).redirectErrorStream(true).start();
    List<String> output = process.inputReader().lines().toList();
    assertThat(process.waitFor()).as(output.toString()).isZero();
  }

  @Test
  void onlyDeniedPathsAreTaken() throws Exception {
    nest(
        "svc",
        """
        'enabled': false, 'strictCwd': true, 'network': {'allowedDomains': ['a.test']},
        'filesystem': {'denyRead': ['key'], 'denyWrite': ['a'], 'allowRead': ['~'], 'allowWrite': ['~']}
        """);
    CliFixture.settings(cli.project.resolve("web/.hostgate/settings.local.json"), DENY);
    cli.cwd = Files.createDirectory(cli.project.resolve("docs"));

    assertThat(NestedProjects.addTo(cli.policyContext(), "").settings().all())
        .extracting(Setting::key)
        .containsOnly(SettingKey.DENY_READ, SettingKey.DENY_WRITE);
    assertThat(denied("")).containsExactly(cli.project + "/svc/key", cli.project + "/web/key");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git init; git add .",
        "git init; git add -N .",
        "git init; git add .; git update-index --index-version 4",
        "git init; git add .; git update-index --split-index",
        "git init --object-format=sha256; git add .",
        "git init --separate-git-dir ../elsewhere; git add .",
        "git init a; git -C a add .",
        "git init; cd a/b/svc; git init; git add .; git -c user.name=a -c user.email=a@a.test commit -m a;"
            + " cd ../../..; git add ."
      })
  void findsWhatGitTracksAtAnyDepth(String script) throws Exception {
    String key = nestBeyondTheSearch();
    assertThat(denied("")).isEmpty();

    bash("rmdir .git; " + script);

    assertThat(denied("")).containsExactly(key);
  }

  @Test
  void seesAChangedIndexAndWarnsOfADamagedOne() throws Exception {
    String key = nestBeyondTheSearch();
    bash("git init; git add a/a-*");
    assertThat(denied("")).isEmpty();
    bash("git add .");
    assertThat(denied("")).containsExactly(key);

    Path index = cli.project.resolve(".git/index");
    Files.write(index, Arrays.copyOf(Files.readAllBytes(index), 1000));

    assertThat(cli.hostgate("check", "ls").err()).contains("index", "it is damaged");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat a/b/svc/key",
        "cat <./a/b/svc/k*",
        "cd a && cd b && cat svc/key",
        "python3 -c 'open(\"a/b/svc/key\")'",
        "cat 'a link/key'"
      })
  void findsWhatTheCommandNames(String command) throws Exception {
    String key = nestBeyondTheSearch();
    Files.createSymbolicLink(cli.project.resolve("a link"), Path.of("a/b/svc"));

    assertThat(denied("ls")).isEmpty();
    assertThat(denied(command)).containsExactly(key);
  }

  @Test
  void remembersAProjectUntilItIsGone() throws Exception {
    String key = nestBeyondTheSearch();
    cli.cwd = cli.project.resolve("a/b/svc");
    PolicyContext inside = cli.policyContext();
    cli.cwd = cli.project;

    assertThat(NestedProjects.remember(inside)).isEmpty();
    assertThat(denied("")).containsExactly(key);

    bash("rm -r a/b");
    assertThat(denied("")).isEmpty();
  }

  @Test
  void aBrokenFileIsAnErrorAndAnUnknownKeyAWarning() throws Exception {
    Path file = nest("svc", "'filesystem': {'denyRead': 'key'}");
    assertThat(cli.fails("check", "ls")).contains(file + ":1", "nested project");
    assertThat(cli.hostgate("run", "ls").status()).isEqualTo(125);

    nest("svc", "'colour': true");
    assertThat(cli.hostgate("check", "ls").err()).contains("warning", file + ":1", "colour");
  }

  @Test
  void aNestedDenyWriteStopsAGrant() throws Exception {
    nestBeyondTheSearch();
    Path file = nest("a/b/svc", "'filesystem': {'denyWrite': ['key']}");

    assertThat(cli.fails("path", "allow", "a/b/svc/key")).contains("denyWrite", file + ":1");
  }
}
