package dev.hostgate.grammar.source;

import dev.hostgate.grammar.tree.Command;

/**
 * The commands of a {@code $(…)} that has been parsed.
 *
 * @param end the index after the closing parenthesis
 * @param height how many levels of nesting it has
 * @param ambiguous bash may run something other than {@code body}
 */
public record ParsedSubstitution(Command body, int end, int height, boolean ambiguous) {}
