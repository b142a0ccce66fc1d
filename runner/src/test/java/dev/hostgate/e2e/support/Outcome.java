package dev.hostgate.e2e.support;

/** How a process ended. Its output is read as ISO-8859-1, so that each character is one byte. */
public record Outcome(int status, String out, String err) {}
