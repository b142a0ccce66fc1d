/** The JVM's side of the conversation with the native launcher. message.h describes it. */
@NullMarked
package dev.hostgate.protocol;

import org.jspecify.annotations.NullMarked;
