/** Finds the projects inside a project, whose denied paths hold for commands above them too. */
@NullMarked
package dev.hostgate.project;

import org.jspecify.annotations.NullMarked;
