package dev.hostgate.sandbox.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustedProgramsTest {
  private Path root;
  private Path project;
  private Path inside;
  private Path outside;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    project = root.resolve("project");
    inside = program(project.resolve("bin"));
    outside = program(root.resolve("project-tools"));
  }

  @Test
  void passesOverTheProjectsProgram() throws SandboxUnavailableException {
    assertThat(find(inside.getParent() + "::" + outside.getParent())).isEqualTo(outside.toString());
  }

  @Test
  void distrustsARelativeEntry() {
    assertDistrusted(Path.of("").toAbsolutePath().relativize(outside.getParent()));
  }

  @Test
  void distrustsALinkIntoTheProject() throws IOException {
    Path links = Files.createDirectory(root.resolve("links"));
    Files.createSymbolicLink(links.resolve("bwrap"), inside);

    assertDistrusted(links);
  }

  @Test
  void distrustsALinkThatTheProjectCouldRedirect() throws IOException {
    Files.createSymbolicLink(project.resolve("bwrap"), outside);

    assertDistrusted(project);
    assertDistrusted(Files.createSymbolicLink(root.resolve("alias"), project));
  }

  @Test
  void trustsSystemFoldersWhenTheProjectIsTheWholeMachine() throws SandboxUnavailableException {
    assertThat(new TrustedPrograms(Map.of(), List.of(Path.of("/"))).bash()).endsWith("/bin/bash");
  }

  private void assertDistrusted(Path entry) {
    assertThatThrownBy(() -> find(entry.toString()))
        .hasMessageContaining("only inside the project");
  }

  private String find(String path) throws SandboxUnavailableException {
    return new TrustedPrograms(Map.of("PATH", path), List.of(project))
        .sandbox("bwrap", "bubblewrap");
  }

  private static Path program(Path folder) throws IOException {
    Path file = Files.createFile(Files.createDirectories(folder).resolve("bwrap"));
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }
}
