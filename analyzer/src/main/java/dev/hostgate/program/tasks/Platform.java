package dev.hostgate.program.tasks;

import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
import org.apache.commons.lang3.SystemUtils;

/** The machine, as a task file asks about it. */
public final class Platform {
  public static final Text ARCHITECTURE = Text.unknown(Hole.WORD, "the machine's architecture");

  private Platform() {}

  /** Returns {@code linux}, or on a Mac the name that the caller has for that. */
  public static String name(String mac) {
    return SystemUtils.IS_OS_MAC ? mac : "linux";
  }
}
