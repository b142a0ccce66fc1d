/** HTTP clients and downloaders. */
@NullMarked
package dev.hostgate.tool.http;

import org.jspecify.annotations.NullMarked;
