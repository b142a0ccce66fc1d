package dev.hostgate.sandbox.backend;

import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to put one command in the sandbox.
 *
 * @param arguments the sandbox program and its options
 * @param variables what to set for the command
 * @param capabilities as in {@code SandboxStart}
 * @param permissions what holds for each path, or null if files are not fenced
 * @param supervised null unless the launcher makes the command's writes
 * @param frozenFolders as in {@code SandboxStart}
 * @param sockets likewise
 * @param caches null unless they are mounted. It must be closed
 */
public record PreparedSandbox(
    List<String> arguments,
    Map<String, String> variables,
    @Nullable Integer capabilities,
    @Nullable PathPermissions permissions,
    @Nullable SupervisedPaths supervised,
    List<Path> frozenFolders,
    List<Path> sockets,
    @Nullable CacheMounts caches) {
  PreparedSandbox(
      List<String> arguments,
      Map<String, String> variables,
      @Nullable Integer capabilities,
      @Nullable PathPermissions permissions) {
    this(arguments, variables, capabilities, permissions, null, List.of(), List.of(), null);
  }
}
