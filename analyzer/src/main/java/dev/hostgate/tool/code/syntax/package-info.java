/**
 * Parses Python, JavaScript, TypeScript, Go and Ruby to one small tree. The parsers reject no text:
 * what they do not know becomes an unknown value, and a mistake stays inside its brackets.
 */
@NullMarked
package dev.hostgate.tool.code.syntax;

import org.jspecify.annotations.NullMarked;
