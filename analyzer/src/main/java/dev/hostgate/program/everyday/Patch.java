package dev.hostgate.program.everyday;

import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.Rewrite;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;

/** patch: the files that it changes hold unknown text afterwards. */
public final class Patch implements Model {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -o|--output= -p|--strip= -i|--input= -d|--directory= --dry-run|--help|--version|-v
          -B|-D|-F|-g|-r|-V|-Y|-z|--fuzz|--reject-file|--suffix|--prefix=
          -b|-c|-e|-E|-f|-l|-n|-N|-R|-s|-t|-T|-u|-Z
          """,
          Style.ABBREVIATIONS);

  @Override
  public void analyse(Call call) {
    Options options = OPTIONS.parse(call.args());
    if (options.has("--dry-run")) {
      return;
    }
    FileRef folder = call.file(Objects.requireNonNullElse(options.value("-d"), Text.of(".")));
    List<Text> targets = options.values("-o");
    if (targets.isEmpty()) {
      List<Text> operands = options.operands();
      targets = operands.isEmpty() ? inHeaders(call, options, folder) : operands.subList(0, 1);
    }
    for (Text target : targets) {
      call.step();
      folder.resolve(target).write(Text.unknown("the output of patch"));
    }
  }

  private static List<Text> inHeaders(Call call, Options options, FileRef folder) {
    Text input = options.value("-i");
    Text diff = (input == null || input.is("-") ? call.stdin() : folder.resolve(input)).read();
    Set<String> changed = DiffHeaders.fileNames(diff);
    folder.rewrite(changed == null ? new Rewrite.Anything() : new Rewrite.Named(changed));
    Text strip = options.value("-p");
    List<Text> names = new ArrayList<>();
    for (Text line : Objects.requireNonNullElse(diff, Text.EMPTY).lines()) {
      if (line.startsWith("+++ ") && !line.startsWith("+++ /dev/null")) {
        Text name = line.substring("+++ ".length()).split('\t').get(0).strip();
        names.add(
            strip == null
                ? PathNames.base(name)
                : PathNames.withoutLeading(name, NumberUtils.toInt(strip.chars())));
      }
    }
    names.removeIf(Text::isEmpty);
    return names;
  }
}
