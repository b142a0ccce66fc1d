package dev.hostgate.program.everyday;

import com.google.common.base.CharMatcher;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.Rewrite;
import dev.hostgate.text.Text;

/** unzip: makes its folder, and writes the members that the command names. */
public final class Unzip implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of("-d= -P= -j -x -l|-p|-c|-t|-v|-z|-Z|-h -o|-q|-n|-u|-f|-a|-C|-L");

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    if (options.has("-l")) {
      return;
    }
    Text given = options.value("-d");
    FileRef folder = given == null ? call.cwd() : call.file(given);
    folder.makeDirectory();
    boolean archive = true;
    for (Options.Item item : options.items()) {
      Text member = item.value();
      if (item.name().equals("-x")) {
        break;
      } else if (member != null && item.name().equals(Options.OPERAND)) {
        if (!archive) {
          Text name = options.has("-j") ? PathNames.base(member) : member;
          unpack(folder, name, Text.unknown("the contents of an archive"));
        }
        archive = false;
      }
    }
    if (options.operands().size() < 2 || options.has("-x")) {
      folder.rewrite(new Rewrite.Anything());
    }
  }

  /** A member that is not there yet may be a folder, so it is left to be found missing. */
  static void unpack(FileRef folder, Text member, Text data) {
    if (!member.isKnown() || CharMatcher.anyOf("*?[").matchesAnyOf(member.chars())) {
      folder.rewrite(new Rewrite.Anything());
      return;
    }
    FileRef file = folder.resolve(member);
    if (file.isFile() || (!file.exists() && file.name().contains(".") && !member.endsWith("/"))) {
      file.write(data);
    } else {
      file.rewrite(new Rewrite.Anything());
    }
  }
}
