package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The changes that a wrapper makes to its child's environment. */
final class EnvironmentChanges {
  private final Map<String, PartialString> assigned = new LinkedHashMap<>();
  private final List<String> removed = new ArrayList<>();
  private boolean cleared;
  private @Nullable String unknown;

  void clear() {
    cleared = true;
  }

  /** Clears the environment as a login does. A search path is always provided. */
  void reset(ToolCall call) {
    clear();
    keep(call, "PATH");
  }

  /** Says who the child runs as. Home folders are taken to be in their usual places. */
  void becomeUser(ToolCall call, PartialString user) {
    boolean root = user.is("root") || user.is("#0") || user.is("0");
    if (!user.equals(call.env("USER"))) {
      set(
          "HOME",
          root ? PartialString.of("/root") : PartialString.of("/home/").plus(user.asOneWord()));
    } else {
      keep(call, "HOME");
    }
    set("USER", user);
    set("LOGNAME", user);
  }

  void keep(ToolCall call, String name) {
    PartialString value = call.env(name);
    if (value != null) {
      set(name, value);
    }
  }

  void set(String name, PartialString value) {
    assigned.put(name, value);
  }

  @Nullable PartialString get(String name) {
    return assigned.get(name);
  }

  /** Applies {@code NAME=value}; a bare name removes the variable. */
  void assign(PartialString word) {
    int equals = word.indexOf('=');
    PartialString name = equals < 0 ? word : word.substring(0, equals);
    if (!name.isKnown()) {
      assignUnknown(name.source());
    } else if (equals < 0) {
      assigned.remove(name.chars());
      removed.add(name.chars());
    } else {
      set(name.chars(), word.substring(equals + 1).asOneWord());
    }
  }

  void assignUnknown(String source) {
    unknown = source;
  }

  ChildLaunch applyTo(ChildLaunch launch) {
    if (cleared) {
      launch.clearEnv();
    }
    removed.forEach(launch::unset);
    assigned.forEach(launch::env);
    return unknown == null ? launch : launch.unknownEnv(unknown);
  }
}
