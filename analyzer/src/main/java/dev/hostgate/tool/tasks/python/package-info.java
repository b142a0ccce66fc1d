/** The runners that fill environments of their own: tox, nox and pre-commit. */
@NullMarked
package dev.hostgate.tool.tasks.python;

import org.jspecify.annotations.NullMarked;
