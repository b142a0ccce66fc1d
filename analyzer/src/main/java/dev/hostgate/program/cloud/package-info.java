/** Clients of AWS and of object stores. */
@NullMarked
package dev.hostgate.program.cloud;

import org.jspecify.annotations.NullMarked;
