/** The interface of a program's model, and the interfaces through which it sees a call. */
@NullMarked
package dev.hostgate.tool.api;

import org.jspecify.annotations.NullMarked;
