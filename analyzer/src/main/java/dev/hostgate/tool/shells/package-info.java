/** The command lines of bash, sh and the other shells. */
@NullMarked
package dev.hostgate.tool.shells;

import org.jspecify.annotations.NullMarked;
