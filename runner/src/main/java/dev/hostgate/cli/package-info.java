/**
 * The entry point and the subcommands, which parse their options, call other packages and print.
 */
@NullMarked
package dev.hostgate.cli;

import org.jspecify.annotations.NullMarked;
