/** What a sandboxed command may read and write, whichever program enforces it. */
@NullMarked
package dev.hostgate.sandbox.policy;

import org.jspecify.annotations.NullMarked;
