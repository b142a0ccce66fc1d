/**
 * GNU make, and the reader of Makefiles, which lint uses too.
 *
 * <p>File times are not compared. A target that exists and has no prerequisite is up to date, and
 * any other may be out of date, so its recipe counts. A failing line does not hide the lines after
 * it. A dry run follows only what make still runs then.
 *
 * <p>The functions let, intcmp and guile are not evaluated. The function wildcard sees the disk and
 * the files that the command is known to write, but not those that a compiler makes outside a
 * recipe.
 */
@NullMarked
package dev.hostgate.tool.tasks.make;

import org.jspecify.annotations.NullMarked;
