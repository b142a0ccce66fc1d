package dev.hostgate.agent.tool;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.policy.PathPolicy;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** The plans and memories that an agent writes into its own folder with its usual tools. */
record AgentMemoryFiles(String agent, PolicyContext policyContext, PathPolicy policy) {
  /** Tells whether a real path is one of them. */
  boolean include(Path file) {
    // A project inside the agent's folder is judged like any other project.
    if (policy.writing(file) != PathPolicy.Write.OUTSIDE) {
      return false;
    }
    for (String glob : AgentToolCatalog.ownFiles(agent)) {
      int first = glob.indexOf('/');
      int last = glob.lastIndexOf('/', (glob + "*").indexOf('*'));
      String start =
          glob.startsWith("~")
              ? policyContext.hostgatePaths().home().toString()
              : policyContext
                  .workspace()
                  .ownEnvironment()
                  .getOrDefault(glob.substring(1, first), "");
      if (start.startsWith("/")) {
        Path folder = policy.follow(Path.of(start + glob.substring(first, last))).path();
        if (file.startsWith(folder)
            && FileSystems.getDefault()
                .getPathMatcher("glob:" + glob.substring(last + 1))
                .matches(folder.relativize(file))) {
          return true;
        }
      }
    }
    return false;
  }
}
