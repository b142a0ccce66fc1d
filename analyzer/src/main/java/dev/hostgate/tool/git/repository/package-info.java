/** What git reads before it acts: the repository's folder, configuration, remotes and objects. */
@NullMarked
package dev.hostgate.tool.git.repository;

import org.jspecify.annotations.NullMarked;
