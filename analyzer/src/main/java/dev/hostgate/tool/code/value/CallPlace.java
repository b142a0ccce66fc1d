package dev.hostgate.tool.code.value;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.workspace.GuessedCalls;

/** Where a call stands in the code. */
public record CallPlace(LexicalScope scope, int line) {
  public boolean isInline() {
    return scope.file() == null;
  }

  /** Returns a step of a derivation, which names the function and the place. */
  public String describe(String callee) {
    FileRef file = scope.file();
    String name = callee.replace("*.", "");
    return file == null ? name + " in inline code" : GuessedCalls.step(name, file.at(line));
  }
}
