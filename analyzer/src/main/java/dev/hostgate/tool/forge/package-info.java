/** The command-line clients of GitHub and GitLab. */
@NullMarked
package dev.hostgate.tool.forge;

import org.jspecify.annotations.NullMarked;
