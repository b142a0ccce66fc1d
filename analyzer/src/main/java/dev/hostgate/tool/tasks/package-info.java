/**
 * Programs that run the commands in a project's task file, and what their models share.
 *
 * <p>A file that is missing or malformed, or that lacks the target, makes the call opaque. Where a
 * condition cannot be decided, every branch counts. A runner pastes values into its commands as
 * text, so an unknown value may be code and makes the call opaque too. An entry in {@code
 * network.commands} takes the place of reading the file.
 *
 * <p>The observed cases in {@code testdata/cases/task-runners.jsonl} agree with GNU make 4.3, just
 * 1.48, Task 3.51, tox 4.50, nox 2026.2, pre-commit 4.7, Go 1.19 and CMake 3.25.
 */
@NullMarked
package dev.hostgate.tool.tasks;

import org.jspecify.annotations.NullMarked;
