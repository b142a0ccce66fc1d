/** Analyses a whole script for lint, without knowing who will run it or with which input. */
@NullMarked
package dev.hostgate.script;

import org.jspecify.annotations.NullMarked;
