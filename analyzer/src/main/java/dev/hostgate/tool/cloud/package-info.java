/** Clients of AWS and of object stores. */
@NullMarked
package dev.hostgate.tool.cloud;

import org.jspecify.annotations.NullMarked;
