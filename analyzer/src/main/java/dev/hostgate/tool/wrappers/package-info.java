/** Programs whose job is to run another command. */
@NullMarked
package dev.hostgate.tool.wrappers;

import org.jspecify.annotations.NullMarked;
