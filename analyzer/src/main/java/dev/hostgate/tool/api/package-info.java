/** What a program's model is given, and the pieces that models share. */
@NullMarked
package dev.hostgate.tool.api;

import org.jspecify.annotations.NullMarked;
