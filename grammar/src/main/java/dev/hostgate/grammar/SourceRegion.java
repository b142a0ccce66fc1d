package dev.hostgate.grammar;

/** A stretch of a source that is parsed on its own. */
record SourceRegion(SourceText source, int start, int end) {}
