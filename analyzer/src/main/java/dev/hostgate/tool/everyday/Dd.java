package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.PartialString;
import java.util.Set;

/** dd: a copy, unless its operands pick or convert the data. */
public final class Dd implements ToolModel {
  private static final Set<String> WHOLE_COPY = Set.of("if", "of", "bs", "ibs", "obs", "status");

  @Override
  public void analyse(ToolCall call) {
    FileRef input = call.stdin();
    FileRef output = null;
    boolean whole = true;
    for (PartialString arg : call.args()) {
      int equals = arg.indexOf('=');
      String key = arg.chars().substring(0, Math.max(equals, 0));
      whole &= WHOLE_COPY.contains(key);
      if (key.equals("if")) {
        input = call.file(arg.substring(equals + 1));
      } else if (key.equals("of")) {
        output = call.file(arg.substring(equals + 1));
      }
    }
    if (output != null && whole) {
      output.copyFrom(input);
    } else if (output != null) {
      output.write(PartialString.unknown("the output of dd"));
    } else if (whole) {
      call.print(input);
    }
  }
}
