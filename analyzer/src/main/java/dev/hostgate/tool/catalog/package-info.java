/** Finds the model of a program by its name, from the JSON files of the catalogue. */
@NullMarked
package dev.hostgate.tool.catalog;

import org.jspecify.annotations.NullMarked;
