/** Where one command will run, and which files and variables it will find there. */
@NullMarked
package dev.hostgate.sandbox.command;

import org.jspecify.annotations.NullMarked;
