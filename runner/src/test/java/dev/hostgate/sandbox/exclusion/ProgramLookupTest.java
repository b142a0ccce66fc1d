package dev.hostgate.sandbox.exclusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramLookupTest {
  @Test
  void aLinkInTheMiddleOfThePathCountsIfItLiesInAWritableFolder(@TempDir Path temporary)
      throws Exception {
    Path top = temporary.toRealPath();
    Path project = Files.createDirectory(top.resolve("project"));
    Path system = Files.createDirectory(top.resolve("system"));
    Files.createFile(system.resolve("tool")).toFile().setExecutable(true);
    Files.createSymbolicLink(project.resolve("step"), system);
    Files.createSymbolicLink(top.resolve("indirect"), project.resolve("step"));
    Files.createSymbolicLink(top.resolve("direct"), system);

    assertThat(lookup(project, top.resolve("direct")).obstacle("tool", false)).isNull();
    assertThat(lookup(project, top.resolve("indirect")).obstacle("tool", false))
        .contains("in the project");
  }

  private static ProgramLookup lookup(Path project, Path searchPath) {
    Workspace disk = new DiskWorkspace(project, Map.of("PATH", searchPath.toString()));
    return new ProgramLookup(disk, List.of(project.toString()));
  }
}
