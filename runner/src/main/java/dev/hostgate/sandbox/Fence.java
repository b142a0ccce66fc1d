package dev.hostgate.sandbox;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to put one command in the sandbox.
 *
 * @param arguments the sandbox program and its options
 * @param variables what to set for the command
 * @param capabilities as in {@link SandboxOrder}
 * @param permissions what holds for each path, or null if files are not fenced
 * @param supervised null unless the launcher makes the command's writes
 * @param frozenFolders as in {@link SandboxOrder}
 * @param sockets likewise
 * @param caches null unless they are mounted. It must be closed
 */
public record Fence(
    List<String> arguments,
    Map<String, String> variables,
    @Nullable Integer capabilities,
    @Nullable Permissions permissions,
    @Nullable SupervisedPaths supervised,
    List<Path> frozenFolders,
    List<Path> sockets,
    @Nullable CacheMounts caches) {
  Fence(
      List<String> arguments,
      Map<String, String> variables,
      @Nullable Integer capabilities,
      @Nullable Permissions permissions) {
    this(arguments, variables, capabilities, permissions, null, List.of(), List.of(), null);
  }
}
