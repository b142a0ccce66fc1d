package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;

/** Codex's apply_patch: the files that its patch names hold unknown text afterwards. */
public final class ApplyPatch implements ToolModel {
  private static final List<String> HEADERS =
      List.of("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ");

  @Override
  public void analyse(ToolCall call) {
    PartialString patch = call.args().isEmpty() ? call.stdin().read() : call.args().get(0);
    for (PartialString line : Objects.requireNonNullElse(patch, PartialString.EMPTY).lines()) {
      PartialString bare = line.strip();
      for (String header : HEADERS) {
        if (bare.startsWith(header)) {
          call.step();
          call.file(bare.substring(header.length()))
              .write(PartialString.unknown("the output of apply_patch"));
        }
      }
    }
  }
}
