package dev.hostgate.tool.filters;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** tac, and with the entry's {@code characters}, rev. */
public final class Reverse extends TextFilter {
  private final boolean characters;

  public Reverse(DocumentNode entry) {
    super(OptionTable.EMPTY);
    this.characters = entry.get("characters").isTrue();
  }

  @Override
  String apply(ParsedOptions options, String input) {
    List<String> pieces = Splitter.on('\n').splitToList(input);
    if (characters) {
      return String.join("\n", pieces.stream().map(StringUtils::reverse).toList());
    }
    int last = pieces.size() - 1;
    return pieces.get(last) + terminated(Lists.reverse(pieces.subList(0, last)));
  }
}
