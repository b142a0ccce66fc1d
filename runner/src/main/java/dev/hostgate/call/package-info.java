/** One call of hostgate: its arguments, streams, folder and environment. */
@NullMarked
package dev.hostgate.call;

import org.jspecify.annotations.NullMarked;
