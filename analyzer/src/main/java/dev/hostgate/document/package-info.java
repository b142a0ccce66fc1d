/** JSON, TOML and YAML as one tree that knows its lines. */
@NullMarked
package dev.hostgate.document;

import org.jspecify.annotations.NullMarked;
