package dev.hostgate.sandbox.backend;

import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is needed to start one command in the sandbox.
 *
 * @param arguments the sandbox program and its options
 * @param variables the variables to set for the command
 * @param capabilities as in {@code SandboxStart}
 * @param permissions the permissions of each path, or null if files are not restricted
 * @param supervised null unless the launcher makes the command's writes
 * @param frozenFolders as in {@code SandboxStart}
 * @param sockets as in {@code SandboxStart}
 * @param caches the cache mounts, which must be closed; null if there are none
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
