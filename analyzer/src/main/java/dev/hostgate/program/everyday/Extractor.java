package dev.hostgate.program.everyday;

import dev.hostgate.data.Data;
import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.Rewrite;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.regex.Pattern;

/**
 * An archiver that is offline, and may unpack any file. Its entry's {@code unpacks} is a regular
 * expression for an argument that makes it do so, and {@code opaque} lists options that run a
 * command.
 */
public final class Extractor implements Model {
  private final Pattern unpacks;
  private final List<String> opaque;

  public Extractor(Data entry) {
    this.unpacks = Pattern.compile(entry.get("unpacks").textOr(".*"));
    this.opaque = entry.get("opaque").texts();
  }

  @Override
  public void analyse(Call call) {
    List<Text> args = call.args();
    if (args.stream().anyMatch(arg -> opaque.stream().anyMatch(arg::startsWith))) {
      call.opaque();
    }
    if (args.stream().noneMatch(arg -> unpacks.matcher(arg.chars()).matches())) {
      return;
    }
    call.cwd().rewrite(new Rewrite.Anything());
    // Each has its own way to name another folder: as an operand, or attached to an option.
    for (Text arg : args) {
      Text path = arg.derive(arg.chars().replaceFirst("^(--[\\w-]+=|-[odD])", ""));
      if (path.startsWith("/") || path.startsWith("..")) {
        call.file(path).rewrite(new Rewrite.Anything());
      }
    }
  }
}
