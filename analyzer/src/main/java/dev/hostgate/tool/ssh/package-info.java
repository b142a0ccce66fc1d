/** OpenSSH and the programs that run over it. */
@NullMarked
package dev.hostgate.tool.ssh;

import org.jspecify.annotations.NullMarked;
