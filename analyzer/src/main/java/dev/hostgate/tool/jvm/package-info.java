/** The models of Maven and Gradle. */
@NullMarked
package dev.hostgate.tool.jvm;

import org.jspecify.annotations.NullMarked;
