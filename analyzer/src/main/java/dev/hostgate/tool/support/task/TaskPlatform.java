package dev.hostgate.tool.support.task;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import org.apache.commons.lang3.SystemUtils;

/** The machine, as a task file asks about it. */
public final class TaskPlatform {
  public static final PartialString ARCHITECTURE =
      PartialString.unknown(Hole.WORD, "the machine's architecture");

  private TaskPlatform() {}

  /** Returns {@code linux}, or on a Mac the name that the caller has for that. */
  public static String name(String mac) {
    return SystemUtils.IS_OS_MAC ? mac : "linux";
  }
}
