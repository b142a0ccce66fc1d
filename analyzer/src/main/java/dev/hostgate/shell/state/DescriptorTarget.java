package dev.hostgate.shell.state;

/**
 * Where an open file descriptor leads: to the stream or the file of that name in {@link
 * WriteEffects}.
 */
public record DescriptorTarget(Kind kind, String name) {
  /** Reading gives unknown text, and what is written is lost. */
  public static final DescriptorTarget EXTERNAL = new DescriptorTarget(Kind.EXTERNAL, "");

  /** Reading gives nothing, and what is written is lost. */
  public static final DescriptorTarget NULL = new DescriptorTarget(Kind.NULL, "");

  /** The kinds of target. */
  public enum Kind {
    STREAM,
    FILE,
    NULL,
    EXTERNAL
  }
}
