package dev.hostgate.tool.filters;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** envsubst: puts the values of variables into its input. */
public final class Envsubst implements ToolModel {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$(?:([A-Za-z_]\\w*+)|\\{([A-Za-z_]\\w*+)\\})");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (args.size() > 1 || args.stream().anyMatch(arg -> arg.startsWith("-") || !arg.isKnown())) {
      return;
    }
    PartialString input = call.stdin().read();
    if (input == null || !input.isKnown()) {
      return;
    }
    Set<String> only = new HashSet<>();
    for (PartialString format : args) {
      Matcher matcher = VARIABLE.matcher(format.chars());
      while (matcher.find()) {
        only.add(name(matcher));
      }
    }
    List<PartialString> pieces = new ArrayList<>();
    Matcher matcher = VARIABLE.matcher(input.chars());
    int copied = 0;
    while (matcher.find()) {
      call.step();
      if (args.isEmpty() || only.contains(name(matcher))) {
        pieces.add(input.substring(copied, matcher.start()));
        pieces.add(Objects.requireNonNullElse(call.env(name(matcher)), PartialString.EMPTY));
        copied = matcher.end();
      }
    }
    pieces.add(input.substring(copied));
    if (pieces.stream().mapToLong(PartialString::length).sum() <= TextFilter.MAX_TEXT) {
      call.print(PartialString.join("", pieces));
    }
  }

  private static String name(Matcher variable) {
    return Objects.requireNonNullElse(variable.group(1), variable.group(2));
  }
}
