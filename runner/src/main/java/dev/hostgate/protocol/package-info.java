/** The JVM's side of the conversation with the native launcher. docs/launcher.md describes it. */
@NullMarked
package dev.hostgate.protocol;

import org.jspecify.annotations.NullMarked;
