/** The programs that enforce a sandbox policy: bubblewrap, unshare and sandbox-exec. */
@NullMarked
package dev.hostgate.sandbox.backend;

import org.jspecify.annotations.NullMarked;
