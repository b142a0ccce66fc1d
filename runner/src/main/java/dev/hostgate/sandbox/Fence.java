package dev.hostgate.sandbox;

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
 */
public record Fence(
    List<String> arguments,
    Map<String, String> variables,
    @Nullable Integer capabilities,
    @Nullable Permissions permissions) {}
