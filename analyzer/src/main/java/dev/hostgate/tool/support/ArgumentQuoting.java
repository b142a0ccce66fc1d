package dev.hostgate.tool.support;

import dev.hostgate.value.PartialString;
import dev.hostgate.value.ShellQuoting;

/** Writes arguments as shell text, for programs that hand their command to a shell. */
public final class ArgumentQuoting {
  private ArgumentQuoting() {}

  /** Returns shell text that stands for exactly this word. */
  public static PartialString quote(PartialString word) {
    return ShellQuoting.isPlain(word.chars(), "-_.+/") ? word : ShellQuoting.quote(word);
  }
}
