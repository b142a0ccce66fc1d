package dev.hostgate.tool.wrappers;

import com.google.common.base.Splitter;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Fills in markers such as <code>{}</code> in the command of xargs, find and the like. */
final class ArgumentMarkers {
  /** No system starts a program with arguments this long. */
  static final int MAX_FILLED = 1 << 21;

  static final PartialString TOO_LONG =
      PartialString.unknown("an argument that is too long to follow");

  private ArgumentMarkers() {}

  /** Replaces each {@code marker} in {@code template}. */
  static PartialString fill(PartialString template, String marker, PartialString value) {
    if (marker.isEmpty() || !template.contains(marker)) {
      return template;
    }
    if ((long) StringUtils.countMatches(template.chars(), marker) * value.length() > MAX_FILLED) {
      return TOO_LONG;
    }
    List<PartialString> pieces = new ArrayList<>();
    for (String piece : Splitter.on(marker).split(template.chars())) {
      pieces.add(value);
      pieces.add(template.derive(piece));
    }
    return PartialString.join("", pieces.subList(1, pieces.size()));
  }
}
