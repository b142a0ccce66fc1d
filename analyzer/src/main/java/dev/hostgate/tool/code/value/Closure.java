package dev.hostgate.tool.code.value;

import dev.hostgate.tool.code.syntax.Ast;
import org.jspecify.annotations.Nullable;

/** A function of the code that is read, with the variables that it sees. */
public final class Closure implements CodeValue {
  public final Ast.Function code;
  public final LexicalScope scope;

  /** The object whose method this is. */
  public final @Nullable CodeValue self;

  /** Whether reading the member calls it, as with Python's {@code @property}. */
  public final boolean getter;

  public Closure(Ast.Function code, LexicalScope scope, @Nullable CodeValue self, boolean getter) {
    this.code = code;
    this.scope = scope;
    this.self = self;
    this.getter = getter;
  }

  public Closure boundTo(CodeValue object) {
    return code.receiver() == null || self != null
        ? this
        : new Closure(code, scope, object, getter);
  }
}
