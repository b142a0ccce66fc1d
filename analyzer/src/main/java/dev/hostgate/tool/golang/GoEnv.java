package dev.hostgate.tool.golang;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** go's settings: the environment, then the file that {@code go env -w} writes. */
final class GoEnv {
  private static final Set<String> BEARING_ON_HOSTS =
      ToolTables.names("golang/go", "bearingOnHosts");

  private final ToolCall call;
  private final Map<String, PartialString> saved;

  GoEnv(ToolCall call) {
    this.call = call;
    saved = new HashMap<>();
    // Of the places that Linux and macOS use, only one is there.
    for (FileRef file : files(call)) {
      saved.putAll(SettingTexts.assignments(file));
    }
  }

  /** Returns the first of these settings that is not empty. */
  @Nullable PartialString get(String... names) {
    for (String name : names) {
      PartialString value = SettingTexts.first(SettingTexts.variable(call, name), saved.get(name));
      if (value != null && !value.isEmpty()) {
        return value;
      }
    }
    return null;
  }

  /** Does what {@code go env -w} does; an empty value has the effect of {@code -u}. */
  static void write(ToolCall call, PartialString assignment) {
    String name = StringUtils.substringBefore(assignment.chars(), '=');
    List<FileRef> files = files(call);
    if (!files.isEmpty() && (BEARING_ON_HOSTS.contains(name) || Hole.indexIn(name) >= 0)) {
      call.successConfirmsWrites();
      PartialString line = PartialString.of("\n").plus(assignment).plus("\n");
      files.get(files.size() - 1).edit(old -> old.endsWith(line.chars()) ? old : old.plus(line));
    }
  }

  private static List<FileRef> files(ToolCall call) {
    PartialString named = call.firstEnv("GOENV");
    if (named != null) {
      return named.is("off") ? List.of() : List.of(call.file(named));
    }
    return List.of(
        call.home().resolve("Library/Application Support/go/env"),
        call.configHome().resolve("go/env"));
  }
}
