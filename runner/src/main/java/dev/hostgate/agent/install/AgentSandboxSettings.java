package dev.hostgate.agent.install;

import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.sandbox.probe.AgentSandbox;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads from an agent's settings whether its own sandbox will keep hostgate's from starting. */
public record AgentSandboxSettings(HostgatePaths hostgatePaths, Map<String, String> environment) {
  /**
   * An agent's own sandbox that is switched on.
   *
   * @param certain false if an option or a profile may still switch it off
   */
  public record Conflict(boolean certain, String finding, String remedy) {}

  /** Returns what {@code install} says beyond the notes that it always gives for the agent. */
  Optional<String> note(Agent agent) {
    return Optional.ofNullable(of(agent))
        .filter(Conflict::certain)
        .map(found -> found.finding() + ". " + found.remedy() + ".");
  }

  /** Returns what is wrong and what to do, or null. */
  public @Nullable Conflict of(Agent agent) {
    return switch (agent) {
      case CLAUDE -> claude(agent);
      case CODEX -> codex(agent);
      default -> null;
    };
  }

  private @Nullable Conflict claude(Agent agent) {
    Path project = AgentFiles.ofProject(agent, hostgatePaths).folder();
    List<Path> strongestFirst =
        List.of(
            Path.of("/etc/claude-code/managed-settings.json"),
            Path.of("/Library/Application Support/ClaudeCode/managed-settings.json"),
            project.resolve("settings.local.json"),
            project.resolve("settings.json"),
            userFolder(agent).resolve("settings.json"));
    for (Path file : strongestFirst) {
      DocumentNode enabled = read(DocumentFormat.JSON, file).get("sandbox", "enabled");
      if (enabled.isPresent()) {
        return enabled.isTrue()
            ? new Conflict(
                true,
                AgentSandbox.CLAUDE.cause() + ", so no command will run",
                "Set sandbox.enabled to false in " + file + ", or install with --check-only")
            : null;
      }
    }
    return null;
  }

  private @Nullable Conflict codex(Agent agent) {
    Path file = userFolder(agent).resolve("config.toml");
    return read(DocumentFormat.TOML, file)
            .get("sandbox_mode")
            .textOr("")
            .equals("danger-full-access")
        ? null
        : new Conflict(
            false,
            AgentSandbox.CODEX.cause() + ", so no command will run",
            "Run codex --sandbox danger-full-access, set that as sandbox_mode in "
                + file
                + ", or install with --check-only");
  }

  private Path userFolder(Agent agent) {
    return AgentFiles.ofUser(agent, hostgatePaths, environment).folder();
  }

  /** Reads a file, or gives nothing. The agent itself reports a file that it cannot read. */
  private static DocumentNode read(DocumentFormat format, Path file) {
    try {
      return Files.isRegularFile(file)
          ? format.parse(Files.readString(file), file.toString())
          : DocumentNode.MISSING;
    } catch (IOException | MalformedDocumentException e) {
      return DocumentNode.MISSING;
    }
  }
}
