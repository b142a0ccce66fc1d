package dev.hostgate.tool.filters;

import com.google.common.primitives.Longs;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.regex.Pattern;

/** expr, for one operation on two integers. */
public final class Expr implements ToolModel {
  private static final Pattern INTEGER = Pattern.compile("-?\\d{1,9}|" + Hole.NUMBER.mark());

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (args.size() != 3
        || !args.get(1).chars().matches("[-+*/%]")
        || !INTEGER.matcher(args.get(0).chars()).matches()
        || !INTEGER.matcher(args.get(2).chars()).matches()) {
      return;
    }
    Long left = Longs.tryParse(args.get(0).chars());
    Long right = Longs.tryParse(args.get(2).chars());
    if (left == null || right == null) {
      call.print(PartialString.unknown(Hole.NUMBER, "the output of expr").plus("\n"));
      return;
    }
    switch (args.get(1).chars()) {
      case "+" -> print(call, left + right);
      case "-" -> print(call, left - right);
      case "*" -> print(call, left * right);
      default -> {
        if (right != 0) {
          print(call, args.get(1).is("/") ? left / right : left % right);
        }
      }
    }
  }

  private static void print(ToolCall call, long result) {
    call.print(PartialString.of(result + "\n"));
  }
}
