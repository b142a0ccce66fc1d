package dev.hostgate.script;

import dev.hostgate.value.PartialString;
import org.jspecify.annotations.Nullable;

/**
 * One shell text for {@link ScriptAnalyzer}. The files that it writes are there for later steps.
 *
 * @param setup shell text that runs first, to set variables and the working folder
 * @param file the script whose whole text is {@code code}, relative to the workspace's folder
 * @param isolated whether the variables, functions and folder that it and its setup set end with
 *     it. If not, it is like a line typed into a terminal, and later steps run even after an exit.
 */
public record ScriptStep(
    PartialString setup, PartialString code, @Nullable String file, boolean isolated) {}
