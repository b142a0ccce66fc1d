/** Programs that turn their input into their output, such as sed, grep and jq. */
@NullMarked
package dev.hostgate.tool.filters;

import org.jspecify.annotations.NullMarked;
