package dev.hostgate.program.code;

import dev.hostgate.program.FileRef;
import dev.hostgate.workspace.GuessedCalls;

/** Where a call stands in the code. */
record CallPlace(LexicalScope scope, int line) {
  boolean isInline() {
    return scope.file() == null;
  }

  /** Returns a step of a derivation, which names the function and the place. */
  String describe(String callee) {
    FileRef file = scope.file();
    String name = callee.replace("*.", "");
    return file == null ? name + " in inline code" : GuessedCalls.step(name, file.at(line));
  }
}
