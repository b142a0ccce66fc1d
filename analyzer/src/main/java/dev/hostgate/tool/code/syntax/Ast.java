package dev.hostgate.tool.code.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement or expression, in a form that all the languages share. */
public sealed interface Ast {
  /** The name of a class's constructor, whatever the language calls it. */
  String CONSTRUCTOR = "<init>";

  /** The variable that holds the object whose method runs. */
  String SELF = "<self>";

  /** The variable that holds the base of the class whose method runs. */
  String SUPER = "<super>";

  /** The name under which a Ruby method gets its block. */
  String BLOCK = "<block>";

  /** The function that a {@code raise} or {@code throw} statement stands for. */
  String THROW = "<throw>";

  /** The values that have no parts. */
  enum Constant implements Ast {
    UNKNOWN,
    NULL,
    TRUE,
    FALSE
  }

  /** A string, with its escapes decoded, or a number. */
  record Literal(String text, boolean number) implements Ast {
    static Literal of(String text) {
      return new Literal(text, false);
    }
  }

  /** A regular expression, as written. */
  record Regex(String source) implements Ast {}

  /** A string with values put into it. */
  record Template(List<Ast> parts) implements Ast {}

  /** A variable. */
  record Name(String name) implements Ast {}

  /** {@code owner.name}. */
  record Member(Ast owner, String name) implements Ast {}

  /** {@code owner[key]}. */
  record Index(Ast owner, Ast key) implements Ast {}

  /** A call, or the making of an object. An argument may be an {@link Entry} or {@link Spread}. */
  record Call(Ast callee, List<Ast> arguments, int line) implements Ast {}

  /** A named argument, or one pair of a map. */
  record Entry(Ast key, Ast value) implements Ast {}

  /** {@code *items} or {@code ...items}; with {@code named}, {@code **pairs}. */
  record Spread(Ast value, boolean named) implements Ast {}

  /** An operator, spelled as in JavaScript. A negation is a {@link Branch}. */
  record Binary(String operator, Ast left, Ast right) implements Ast {}

  /** A list or tuple, also as the target of an assignment. */
  record ListLiteral(List<Ast> items) implements Ast {}

  /** A map or object, also as the target of an assignment. A Go struct has a {@code type}. */
  record MapLiteral(List<Ast> entries, @Nullable Ast type) implements Ast {}

  /**
   * An assignment. As a parameter or inside a target, it gives a default.
   *
   * @param declares whether a name is made in the innermost scope, and not looked for further out
   */
  record Assign(Ast target, Ast value, boolean declares) implements Ast {}

  /**
   * A function, whose parameters are targets of assignment.
   *
   * @param receiver the name by which a method knows its object
   */
  record Function(@Nullable String receiver, List<Ast> parameters, Ast body) implements Ast {}

  /** A function with the expressions of its Python decorators. */
  record Decorated(String name, List<Ast> decorators, Function function) implements Ast {}

  /** A class, whose members are the variables that its body declares. */
  record ClassBody(@Nullable Ast base, List<Ast> body) implements Ast {}

  /** Statements in order. Its value is that of the last one. */
  record Block(List<Ast> statements, boolean scoped) implements Ast {
    static Block of(Ast... statements) {
      return new Block(List.of(statements), false);
    }
  }

  /** A choice, as a statement or an expression. */
  record Branch(Ast condition, Ast then, Ast otherwise) implements Ast {}

  /** A loop or comprehension. Its value is the list of its body's values. */
  record Loop(Ast target, Ast items, Ast body) implements Ast {}

  /** Ends a function. */
  record Return(Ast value) implements Ast {}

  /** A module, or one of its members. The member {@code *} declares all of them. */
  record Import(String module, @Nullable String member) implements Ast {}
}
