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
  private CliFixture desk;

  @BeforeEach
  void makeDesk(@TempDir Path scratch) throws IOException {
    desk = new CliFixture(scratch);
  }

  private List<Path> writable() throws Exception {
    SandboxSettings settings = desk.policyContext().sandbox();
    PathGlobs globs = new PathGlobs(settings, desk.hostgatePaths().home());
    return settings.allowWrite().stream()
        .flatMap(rule -> globs.expand(rule, false).stream())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"**", "a?", "[id]", "{a,b}", "a\\b/*\\", "a\\*", "a ", "a\n", "\"é\""})
  void anyNameIsStoredLiterallyAndOnce(String name) throws Exception {
    for (int i = 0; i < 2; i++) {
      desk.does("path", "allow", name);
      desk.does("path", "allow", "--forever", name);
    }

    assertThat(writable()).containsExactly(desk.project.resolve(name), desk.project.resolve(name));
  }

  @Test
  void aPathStartsAtTheCallersFolderAndIsFollowedThroughLinks() throws Exception {
    Files.createSymbolicLink(desk.project.resolve("link"), Path.of("../home/missing"));
    Files.createDirectory(desk.project.resolve("sub"));

    desk.does("path", "allow", "--cwd", "sub", "link/a", "link/../b");

    assertThat(writable())
        .containsExactly(desk.root.resolve("home/missing/a"), desk.root.resolve("home/b"));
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
    CliFixture.settings(desk.userFile, "'filesystem': {'denyWrite': ['frozen']}");
    Files.createDirectory(desk.root.resolve("home/.aws"));
    Files.createSymbolicLink(desk.project.resolve("loop"), Path.of("loop"));

    assertThat(desk.fails("path", "allow", "fine", path)).contains(cause);
    assertThat(desk.fails("path", "allow", "--forever", "fine", path)).contains(cause);
    assertThat(writable()).isEmpty();
  }

  @Test
  void hostgatesRuntimeFolderCannotBeRead() throws Exception {
    assertThat(desk.fails("path", "allow", "--read", "../run/hostgate"))
        .contains("cannot be made readable", "always protected");
  }

  @Test
  void oneGrantCanBeForgotten() throws Exception {
    desk.does("path", "allow", "a", "b");
    desk.does("net", "reset", desk.project + "/a");

    assertThat(writable()).containsExactly(desk.project.resolve("b"));
    assertThat(desk.fails("net", "reset", desk.project + "/a")).contains("neither grants");
  }

  @Test
  void aSessionFromBeforePathGrantsKeepsItsHosts() throws Exception {
    desk.does("net", "restrict");
    Files.writeString(
        desk.hostgatePaths().sessionFile(desk.hostgatePaths().session()),
        "{\"version\":1,\"owner\":\"%s\",\"allowed\":[\"a.test\"],\"denied\":[],\"once\":[]}"
            .formatted(desk.project));

    desk.does("path", "allow", "a");
    desk.does("net", "allow", "b.test");

    assertThat(desk.decision("a.test")).isEqualTo("on");
    assertThat(writable()).containsExactly(desk.project.resolve("a"));
  }
}
