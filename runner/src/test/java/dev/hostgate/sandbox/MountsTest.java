package dev.hostgate.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.sandbox.Guard.Kind;
import dev.hostgate.sandbox.PathRule.Access;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Another run's mount points, which can go at any moment before this run has its lease. */
class MountsTest {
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
    Permissions seen = look(Access.READ_ONLY, folder);
    Files.delete(folder);

    assertThat(guards(seen)).containsExactly(new Guard(Kind.FOLDER_POINT, folder, ""));
  }

  @Test
  void guardsAFileThatGoesMeanwhile() throws Exception {
    Path file = Files.createFile(project.resolve("config.worktree"));
    Permissions seen = look(Access.READ_ONLY_FILE, file);
    Files.delete(file);

    assertThat(guards(seen)).containsExactly(new Guard(Kind.FILE_POINT, file, ""));
  }

  @Test
  void stillMountsOnAPathWhoseFolderGoesMeanwhile() throws Exception {
    Path folder = Files.createDirectory(project.resolve(".github"));
    Permissions seen = look(Access.READ_ONLY, folder.resolve("hooks"));
    Files.delete(folder);

    assertThat(guards(seen))
        .containsExactly(
            new Guard(Kind.NEW_FOLDER, folder, ""),
            new Guard(Kind.FOLDER_POINT, folder.resolve("hooks"), ""));
  }

  @Test
  void makesAnEmptyWritablePathAgainIfNeedBe() throws Exception {
    Path folder = Files.createDirectories(scratch.resolve("out/logs"));
    Path file = Files.createFile(scratch.resolve("report"));

    assertThat(guards(look(Access.WRITABLE, folder)))
        .endsWith(
            new Guard(Kind.NEW_FOLDER, scratch.resolve("out"), ""),
            new Guard(Kind.NEW_FOLDER, folder, ""));
    assertThat(guards(look(Access.WRITABLE, file))).endsWith(new Guard(Kind.NEW_FILE, file, ""));
  }

  @Test
  void takesWhatHasContentForTheUsers() throws Exception {
    Path folder = Files.createDirectories(project.resolve(".claude/skills")).getParent();
    Path file = Files.writeString(scratch.resolve("report"), "text");

    assertThat(guards(look(Access.READ_ONLY, folder))).isEmpty();
    assertThat(guards(look(Access.WRITABLE, file))).isEmpty();
  }

  private Permissions look(Access access, Path path) {
    return new Permissions(
        List.of(
            new PathRule(Access.WRITABLE, project, "the project", null),
            new PathRule(access, path, "the test", null)),
        scratch);
  }

  /** Leaves out the guards of the project and the folders above it, as a run does. */
  private List<Guard> guards(Permissions permissions) throws Exception {
    return new Mounts(permissions, new FenceFiles(scratch.resolve("fence")))
        .guards().stream().filter(guard -> !project.startsWith(guard.path())).toList();
  }
}
