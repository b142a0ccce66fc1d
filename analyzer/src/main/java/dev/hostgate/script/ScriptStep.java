package dev.hostgate.script;

import dev.hostgate.value.PartialString;
import org.jspecify.annotations.Nullable;

/**
 * One shell text of a {@link ScriptAnalyzer}. The files that it writes are there for the steps
 * after it.
 *
 * @param setup shell text that runs first, to set variables and the folder
 * @param file the script that {@code code} is all of, relative to the workspace's folder
 * @param isolated its variables, functions and folder end with it, as do those of its setup; else
 *     it is what a person types, who goes on after an exit
 */
public record ScriptStep(
    PartialString setup, PartialString code, @Nullable String file, boolean isolated) {}
