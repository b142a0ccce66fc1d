/** git: its configuration, which remote each subcommand picks, and how it reaches that remote. */
@NullMarked
package dev.hostgate.tool.git;

import org.jspecify.annotations.NullMarked;
