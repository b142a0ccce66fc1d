/**
 * The runners that fill environments of their own: tox, nox and pre-commit.
 *
 * <p>An install goes to the model of pip or uv, so that the user's index settings count. tox's
 * install counts even if its environment exists. A command in a noxfile is a guess, so it is lent
 * no credential.
 */
@NullMarked
package dev.hostgate.tool.tasks.python;

import org.jspecify.annotations.NullMarked;
