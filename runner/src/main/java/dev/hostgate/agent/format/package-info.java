/** Reads and writes the JSON and text that hostgate exchanges with agents. */
@NullMarked
package dev.hostgate.agent.format;

import org.jspecify.annotations.NullMarked;
