/** Interpreters of other languages, and programs that run a project's own code. */
@NullMarked
package dev.hostgate.tool.interpreters;

import org.jspecify.annotations.NullMarked;
