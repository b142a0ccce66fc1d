package dev.hostgate.tool.everyday;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;

/** unzip: makes its folder, and writes the members that the command names. */
public final class Unzip implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("everyday/unzip", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("-l")) {
      return;
    }
    PartialString given = options.value("-d");
    FileRef folder = given == null ? call.cwd() : call.file(given);
    folder.makeDirectory();
    boolean archive = true;
    for (ParsedOptions.Item item : options.items()) {
      PartialString member = item.value();
      if (item.name().equals("-x")) {
        break;
      } else if (member != null && item.name().equals(ParsedOptions.OPERAND)) {
        if (!archive) {
          PartialString name = options.has("-j") ? PathNames.base(member) : member;
          unpack(folder, name, PartialString.unknown("the contents of an archive"));
        }
        archive = false;
      }
    }
    if (options.operands().size() < 2 || options.has("-x")) {
      folder.rewrite(new TreeChange.Anything());
    }
  }

  /** A member that is not there yet may be a folder, so it is left to be found missing. */
  static void unpack(FileRef folder, PartialString member, PartialString data) {
    if (!member.isKnown() || CharMatcher.anyOf("*?[").matchesAnyOf(member.chars())) {
      folder.rewrite(new TreeChange.Anything());
      return;
    }
    FileRef file = folder.resolve(member);
    if (file.isFile() || (!file.exists() && file.name().contains(".") && !member.endsWith("/"))) {
      file.write(data);
    } else {
      file.rewrite(new TreeChange.Anything());
    }
  }
}
