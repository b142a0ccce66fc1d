package dev.hostgate.program.everyday;

import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Objects;

/** Codex's apply_patch: the files that its patch names hold unknown text afterwards. */
public final class ApplyPatch implements Model {
  private static final List<String> HEADERS =
      List.of("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ");

  @Override
  public void analyse(Call call) {
    Text patch = call.args().isEmpty() ? call.stdin().read() : call.args().get(0);
    for (Text line : Objects.requireNonNullElse(patch, Text.EMPTY).lines()) {
      Text bare = line.strip();
      for (String header : HEADERS) {
        if (bare.startsWith(header)) {
          call.step();
          call.file(bare.substring(header.length()))
              .write(Text.unknown("the output of apply_patch"));
        }
      }
    }
  }
}
