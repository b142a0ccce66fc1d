package dev.hostgate.tool.everyday;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.regex.Pattern;

/**
 * An archiver that is offline, and may unpack any file. The catalogue's schema describes the keys
 * of its entry.
 */
public final class ArchiveExtractor implements ToolModel {
  private final Pattern unpacks;
  private final List<String> opaque;

  public ArchiveExtractor(DocumentNode entry) {
    this.unpacks = Pattern.compile(entry.get("unpacks").textOr(".*"));
    this.opaque = entry.get("opaque").texts();
  }

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (args.stream().anyMatch(arg -> opaque.stream().anyMatch(arg::startsWith))) {
      call.opaque();
    }
    if (args.stream().noneMatch(arg -> unpacks.matcher(arg.chars()).matches())) {
      return;
    }
    call.cwd().rewrite(new TreeChange.Anything());
    // Each has its own way to name another folder: as an operand, or attached to an option.
    for (PartialString arg : args) {
      PartialString path = arg.derive(arg.chars().replaceFirst("^(--[\\w-]+=|-[odD])", ""));
      if (path.startsWith("/") || path.startsWith("..")) {
        call.file(path).rewrite(new TreeChange.Anything());
      }
    }
  }
}
