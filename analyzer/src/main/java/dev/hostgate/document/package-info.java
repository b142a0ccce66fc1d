/** Reads JSON, YAML, TOML and INI into one tree that knows its positions, and edits such files. */
@NullMarked
package dev.hostgate.document;

import org.jspecify.annotations.NullMarked;
