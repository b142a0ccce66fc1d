package dev.hostgate.tool.containers;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;

/** Tools whose operands are images, such as skopeo and crane. The entry says which operands. */
public final class ImageTool implements ToolModel {
  private final OptionTable table;
  private final DocumentNode subcommands;
  private final boolean transports;

  /**
   * {@code subcommands} maps each name to a letter for each operand: {@code i} an image, {@code r}
   * a registry, {@code -} neither. With {@code transports}, only {@code docker://} names are
   * remote.
   */
  public ImageTool(DocumentNode entry) {
    this.table = OptionTable.EMPTY.with(entry).with("--help|-h|--version", Style.SHORT_EQUALS);
    this.subcommands = entry.get("subcommands");
    this.transports = entry.get("transports").isTrue();
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = table.parse(call.args());
    List<PartialString> words = options.operands();
    if (words.isEmpty() || options.has("--help")) {
      return;
    }
    String roles = subcommands.get(words.get(0).chars()).text();
    if (roles == null) {
      call.unresolved(
          "hostgate does not read where this subcommand of " + call.program() + " goes");
      return;
    }
    if (!roles.isEmpty()) {
      options.reportDoubts(call);
    }
    ImageRegistries images = new ImageRegistries(call, true);
    for (int i = 0; i < roles.length() && i + 1 < words.size(); i++) {
      PartialString word = words.get(i + 1);
      boolean remote =
          !transports || word.startsWith("docker://") || !word.knownPrefix().contains(":");
      if (roles.charAt(i) == 'r') {
        images.server(word);
      } else if (roles.charAt(i) == 'i' && remote) {
        images.pull(word);
      }
    }
  }
}
