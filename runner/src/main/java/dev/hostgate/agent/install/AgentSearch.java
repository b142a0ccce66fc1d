package dev.hostgate.agent.install;

import com.google.common.base.Splitter;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.settings.HostgatePaths;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the agents that this machine has. It starts none of them. */
public record AgentSearch(Map<String, String> environment) {
  /**
   * Returns the agents that are on {@code PATH}, or that have a folder in the user's home, as
   * editors do.
   */
  List<Agent> found(HostgatePaths hostgatePaths) {
    return Stream.of(Agent.values())
        .filter(
            agent ->
                isOnPath(agent)
                    || Files.isDirectory(
                        AgentFiles.ofUser(agent, hostgatePaths, environment).folder()))
        .toList();
  }

  public boolean isOnPath(Agent agent) {
    return agent.data("programs").texts().stream().anyMatch(this::isOnPath);
  }

  public boolean isOnPath(String program) {
    return Splitter.on(':')
        .splitToStream(environment.getOrDefault("PATH", ""))
        .anyMatch(folder -> folder.startsWith("/") && new File(folder, program).isFile());
  }
}
