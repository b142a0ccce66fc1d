package dev.hostgate.sandbox.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.sandbox.backend.PathGuard.Kind;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.state.SandboxFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Another run's mount points, which can go at any moment before this run has its lease. */
class BubblewrapMountsTest {
  private Path scratch;
  private Path project;

  @BeforeEach
  void makeProject(@TempDir Path folder) throws Exception {
    scratch = folder.toRealPath();
    project = Files.createDirectory(scratch.resolve("project"));
  }

  @Test
  void guardsAFolderThatGoesMeanwhile() throws Exception {
    Path folder = Files.createDirectory(project.resolve(".claude"));
    PathPermissions seen = look(Access.READ_ONLY, folder);
    Files.delete(folder);

    assertThat(guards(seen)).containsExactly(new PathGuard(Kind.FOLDER_POINT, folder, ""));
  }

  @Test
  void guardsAFileThatGoesMeanwhile() throws Exception {
    Path file = Files.createFile(project.resolve("config.worktree"));
    PathPermissions seen = look(Access.READ_ONLY_FILE, file);
    Files.delete(file);

    assertThat(guards(seen)).containsExactly(new PathGuard(Kind.FILE_POINT, file, ""));
  }

  @Test
  void stillMountsOnAPathWhoseFolderGoesMeanwhile() throws Exception {
    Path folder = Files.createDirectory(project.resolve(".github"));
    PathPermissions seen = look(Access.READ_ONLY, folder.resolve("hooks"));
    Files.delete(folder);

    assertThat(guards(seen))
        .containsExactly(
            new PathGuard(Kind.NEW_FOLDER, folder, ""),
            new PathGuard(Kind.FOLDER_POINT, folder.resolve("hooks"), ""));
  }

  @Test
  void makesAnEmptyWritablePathAgainIfNeedBe() throws Exception {
    Path folder = Files.createDirectories(scratch.resolve("out/logs"));
    Path file = Files.createFile(scratch.resolve("report"));

    assertThat(guards(look(Access.WRITABLE, folder)))
        .endsWith(
            new PathGuard(Kind.NEW_FOLDER, scratch.resolve("out"), ""),
            new PathGuard(Kind.NEW_FOLDER, folder, ""));
    assertThat(guards(look(Access.WRITABLE, file)))
        .endsWith(new PathGuard(Kind.NEW_FILE, file, ""));
  }

  @Test
  void takesWhatHasContentForTheUsers() throws Exception {
    Path folder = Files.createDirectories(project.resolve(".claude/skills")).getParent();
    Path file = Files.writeString(scratch.resolve("report"), "text");

    assertThat(guards(look(Access.READ_ONLY, folder))).isEmpty();
    assertThat(guards(look(Access.WRITABLE, file))).isEmpty();
  }

  private PathPermissions look(Access access, Path path) {
    return new PathPermissions(
        List.of(
            new PathRule(Access.WRITABLE, project, "the project", null),
            new PathRule(access, path, "the test", null)),
        scratch);
  }

  /** Leaves out the guards of the project and the folders above it, as a run does. */
  private List<PathGuard> guards(PathPermissions permissions) throws Exception {
    return new BubblewrapMounts(permissions, new SandboxFiles(scratch.resolve("fence")))
        .guards().stream().filter(guard -> !project.startsWith(guard.path())).toList();
  }
}
