package dev.hostgate.tool.ssh;

import dev.hostgate.tool.catalog.ToolTables;
import java.util.Set;

/** The settings of ssh_config, in lower case. */
public final class SshKeywords {
  static final Set<String> RELEVANT = ToolTables.names("ssh/ssh", "relevantKeywords");
  private static final Set<String> OTHERS = ToolTables.names("ssh/ssh", "otherKeywords");

  private SshKeywords() {}

  public static boolean isKnown(String keyword) {
    return OTHERS.contains(keyword) || RELEVANT.contains(keyword);
  }
}
