package dev.hostgate.grammar.source;

/** A stretch of a source that is parsed on its own. */
public record SourceRegion(SourceText source, int start, int end) {}
