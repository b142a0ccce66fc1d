package dev.hostgate.tool.interpreters;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;

/** A program that runs the project's own code, unless it is only asked about itself. */
public final class ProjectRunner implements ToolModel {
  private static final Set<String> QUESTIONS = Set.of("--version", "-version", "--help", "-help");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (args.size() != 1 || !QUESTIONS.contains(args.get(0).chars())) {
      call.opaque();
      UnknownProgram.reportArguments(call, args);
    }
  }
}
