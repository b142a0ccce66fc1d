/** Programs that work on local files and text, and the ways in which some run commands. */
@NullMarked
package dev.hostgate.tool.everyday;

import org.jspecify.annotations.NullMarked;
