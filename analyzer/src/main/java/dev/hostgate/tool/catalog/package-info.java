/**
 * Reads the catalogue: the model of each program by its name, and the models' tables.
 *
 * <p>A model reads a program's arguments by their position, never by their looks. An unknown option
 * makes the destination unresolved if it could change it. Where versions of a tool differ, the
 * hosts of all of them are reported. Update checks and telemetry are not reported.
 */
@NullMarked
package dev.hostgate.tool.catalog;

import org.jspecify.annotations.NullMarked;
