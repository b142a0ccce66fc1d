package dev.hostgate.tool.support;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;

/** Paths as text, and as operands. */
public final class PathNames {
  private static final CharMatcher SLASH = CharMatcher.is('/');

  private PathNames() {}

  /** Returns the file that an operand names; a dash is standard input. */
  public static FileRef input(ToolCall call, PartialString operand) {
    return operand.is("-") ? call.stdin() : call.file(operand);
  }

  public static PartialString base(PartialString path) {
    String trimmed = SLASH.trimTrailingFrom(path.chars());
    if (trimmed.isEmpty()) {
      return path.isEmpty() ? path : PartialString.of("/");
    }
    return withoutSlashes(path.derive(trimmed.substring(trimmed.lastIndexOf('/') + 1)));
  }

  public static PartialString folder(PartialString path) {
    if (!base(path).isKnown()) {
      return PartialString.unknown(path.source());
    }
    String trimmed = SLASH.trimTrailingFrom(path.chars());
    String folder = SLASH.trimTrailingFrom(trimmed.substring(0, trimmed.lastIndexOf('/') + 1));
    return path.derive(!folder.isEmpty() ? folder : path.startsWith("/") ? "/" : ".");
  }

  /** A hole may hold a slash, so only what follows the last hole is sure to be in the name. */
  private static PartialString withoutSlashes(PartialString name) {
    if (name.isKnown()) {
      return name;
    }
    Hole hole = name.asWords().maySplit() ? Hole.ANY : Hole.WORD;
    return PartialString.unknown(hole, name.source()).plus(name.knownSuffix());
  }

  /** Drops the first folders of a path, as {@code patch -p} does. */
  public static PartialString withoutLeading(PartialString path, int folders) {
    List<PartialString> parts = path.split('/');
    return PartialString.join(
        "/", parts.subList(Math.max(0, Math.min(folders, parts.size())), parts.size()));
  }
}
