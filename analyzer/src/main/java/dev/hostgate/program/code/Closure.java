package dev.hostgate.program.code;

import dev.hostgate.program.code.syntax.Ast;
import org.jspecify.annotations.Nullable;

/** A function of the code that is read, with the variables that it sees. */
final class Closure implements CodeValue {
  final Ast.Function code;
  final LexicalScope scope;

  /** The object whose method this is. */
  final @Nullable CodeValue self;

  /** Whether reading the member calls it, as with Python's {@code @property}. */
  final boolean getter;

  Closure(Ast.Function code, LexicalScope scope, @Nullable CodeValue self, boolean getter) {
    this.code = code;
    this.scope = scope;
    this.self = self;
    this.getter = getter;
  }

  Closure boundTo(CodeValue object) {
    return code.receiver() == null || self != null
        ? this
        : new Closure(code, scope, object, getter);
  }
}
