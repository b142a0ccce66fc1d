package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.sandbox.command.PathGlobs;
import dev.hostgate.settings.SandboxSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathGrantTest {
  private CliFixture cli;

  @BeforeEach
  void makeDesk(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private List<Path> writable() throws Exception {
    SandboxSettings settings = cli.policyContext().sandbox();
    PathGlobs globs = new PathGlobs(settings, cli.hostgatePaths().home());
    return settings.allowWrite().stream()
        .flatMap(rule -> globs.expand(rule, false).stream())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"**", "a?", "[id]", "{a,b}", "a\\b/*\\", "a\\*", "a ", "a\n", "\"é\""})
  void anyNameIsStoredLiterallyAndOnce(String name) throws Exception {
    for (int i = 0; i < 2; i++) {
      cli.does("path", "allow", name);
      cli.does("path", "allow", "--forever", name);
    }

    assertThat(writable()).containsExactly(cli.project.resolve(name), cli.project.resolve(name));
  }

  @Test
  void aPathStartsAtTheCallersFolderAndIsFollowedThroughLinks() throws Exception {
    Files.createSymbolicLink(cli.project.resolve("link"), Path.of("../home/missing"));
    Files.createDirectory(cli.project.resolve("sub"));

    cli.does("path", "allow", "--cwd", "sub", "link/a", "link/../b");

    assertThat(writable())
        .containsExactly(cli.root.resolve("home/missing/a"), cli.root.resolve("home/b"));
  }

  @ParameterizedTest
  @CsvSource({
    "frozen/a, filesystem.denyWrite (",
    "../home/.bashrc, always protected",
    "../home/.config/hostgate/settings.json, always protected",
    "../run/hostgate/other, always protected",
    "../home/.aws/new, missing from a hidden folder",
    "../home/.config/hostgate/settings.json/a, is not a folder",
    "loop, too many symbolic links",
    "'', a path is needed"
  })
  void aGrantWithoutEffectNamesTheCauseAndWritesNothing(String path, String cause)
      throws Exception {
    CliFixture.settings(cli.userFile, "'filesystem': {'denyWrite': ['frozen']}");
    Files.createDirectory(cli.root.resolve("home/.aws"));
    Files.createSymbolicLink(cli.project.resolve("loop"), Path.of("loop"));

    assertThat(cli.fails("path", "allow", "fine", path)).contains(cause);
    assertThat(cli.fails("path", "allow", "--forever", "fine", path)).contains(cause);
    assertThat(writable()).isEmpty();
  }

  @Test
  void hostgatesRuntimeFolderCannotBeRead() throws Exception {
    assertThat(cli.fails("path", "allow", "--read", "../run/hostgate"))
        .contains("cannot be made readable", "always protected");
  }

  @Test
  void oneGrantCanBeForgotten() throws Exception {
    cli.does("path", "allow", "a", "b");
    cli.does("net", "reset", cli.project + "/a");

    assertThat(writable()).containsExactly(cli.project.resolve("b"));
    assertThat(cli.fails("net", "reset", cli.project + "/a")).contains("neither grants");
  }

  @Test
  void aSessionFromBeforePathGrantsKeepsItsHosts() throws Exception {
    cli.does("net", "restrict");
    Files.writeString(
        cli.hostgatePaths().sessionFile(cli.hostgatePaths().session()),
        "{\"version\":1,\"owner\":\"%s\",\"allowed\":[\"a.test\"],\"denied\":[],\"once\":[]}"
            .formatted(cli.project));

    cli.does("path", "allow", "a");
    cli.does("net", "allow", "b.test");

    assertThat(cli.decision("a.test")).isEqualTo("on");
    assertThat(writable()).containsExactly(cli.project.resolve("a"));
  }
}
