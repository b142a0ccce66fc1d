/** The files that a command will find: the disk, and what the command has written so far. */
@NullMarked
package dev.hostgate.shell.files;

import org.jspecify.annotations.NullMarked;
