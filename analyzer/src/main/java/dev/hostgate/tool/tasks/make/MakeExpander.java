package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.tasks.make.MakeValue.Export;
import dev.hostgate.tool.tasks.make.MakeValue.Origin;
import dev.hostgate.value.Hole;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Expands references to variables, and the functions that decide what to expand. */
final class MakeExpander {
  static final int MAX_LENGTH = 1 << 18;

  private static final int MAX_DEPTH = 40;
  private static final int MAX_EXPANSIONS = 20_000;
  private static final int NUMBERED_ARGUMENTS = 10;

  /** Reads the text of an {@code $(eval …)}. */
  interface Evaluator {
    void evaluate(Snippet text, boolean certain);
  }

  private final MakeContext context;
  private final MakeVariables variables;
  private final Evaluator evaluator;
  private final Set<String> active = new HashSet<>();
  private Map<String, String> locals = Map.of();
  private ExpansionVariants variants = new ExpansionVariants(false);
  private @Nullable String unknownVariable;
  private boolean evaluating;
  private int place;
  private int expansions;
  private int depth;

  MakeExpander(MakeContext context, MakeVariables variables, Evaluator evaluator) {
    this.context = context;
    this.variables = variables;
    this.evaluator = evaluator;
  }

  /** Returns the different texts that this may expand to. */
  List<Snippet> expandAll(Snippet text) {
    return text.chars().indexOf('$') < 0 ? List.of(text) : inEachVariant(text, () -> expand(text));
  }

  List<String> expandAll(String text) {
    return text.indexOf('$') < 0 ? List.of(text) : chars(expandAll(Snippet.at(text, place)));
  }

  /** Returns what a command may print. */
  List<String> outputs(String command) {
    Snippet text = Snippet.at(command, place);
    return chars(inEachVariant(text, () -> shell(expand(text))));
  }

  /** Says where in the file the texts are that come without offsets. */
  void readingAt(int offset) {
    place = offset;
  }

  /** Returns the variable that last gave unknown text, and forgets it. */
  @Nullable String takeUnknownVariable() {
    String name = unknownVariable;
    unknownVariable = null;
    return name;
  }

  boolean isInRecipe() {
    return locals.containsKey("@");
  }

  void requireKnown(String name) {
    if (context.isOneRun() && Hole.indexIn(name) >= 0) {
      context.unreadable();
    }
  }

  void charge(int length) {
    context.charge(length);
  }

  /** Does some work with more variables in sight, as {@code $@} is in a recipe. */
  <T> T with(Map<String, String> more, Supplier<T> work) {
    Map<String, String> outer = locals;
    context.charge(4 * outer.size());
    locals = new HashMap<>(outer);
    locals.putAll(more);
    T result = work.get();
    locals = outer;
    return result;
  }

  private static List<String> chars(List<Snippet> snippets) {
    return snippets.stream().map(Snippet::chars).toList();
  }

  private List<Snippet> inEachVariant(Snippet text, Supplier<Snippet> work) {
    ExpansionVariants outer = variants;
    boolean outerEvaluating = evaluating;
    variants = new ExpansionVariants(context.isOneRun());
    evaluating = false;
    place = depth == 0 ? text.offset(0) : place;
    Map<String, Snippet> results = new LinkedHashMap<>(2);
    do {
      expansions = depth == 0 ? 0 : expansions;
      Snippet result = work.get();
      results.putIfAbsent(result.chars(), result);
    } while (variants.advance());
    variants = outer;
    evaluating = outerEvaluating;
    return List.copyOf(results.values());
  }

  private Snippet expand(Snippet text) {
    String chars = text.chars();
    Snippet.Builder result = new Snippet.Builder(text.offset(0));
    int done = 0;
    for (int at = chars.indexOf('$');
        at >= 0 && at + 1 < chars.length();
        at = chars.indexOf('$', done)) {
      result.add(text.slice(done, at));
      char next = chars.charAt(at + 1);
      boolean bracketed = next == '(' || next == '{';
      int end = bracketed ? MakeSyntax.closing(chars, at + 1) : at + 1;
      done = Math.min(end + 1, chars.length());
      if (next == '$') {
        result.add('$', text.offset(at));
      } else if (++expansions > MAX_EXPANSIONS
          || depth > MAX_DEPTH
          || result.length() > MAX_LENGTH) {
        result.add(skipped(), text.offset(at));
      } else {
        depth++;
        Snippet inside = bracketed ? text.slice(at + 2, end) : text.slice(at + 1, done);
        result.add(reference(inside, next, text.offset(at)));
        depth--;
      }
    }
    context.charge(result.length());
    return result.add(text.from(done)).build();
  }

  private String expand(String text) {
    return text.indexOf('$') < 0 ? text : expand(Snippet.at(text, place)).chars();
  }

  /** Stands for text that was not expanded, and so may hold commands. */
  private String skipped() {
    if (context.isOneRun()) {
      context.unreadable();
    }
    return variables.unknown();
  }

  private Snippet reference(Snippet inside, char opener, int offset) {
    String chars = inside.chars();
    int blank = StringUtils.indexOfAny(chars, ' ', '\t', '\n');
    String name = blank < 0 ? "" : chars.substring(0, blank);
    int arity = MakeFunctions.arity(name);
    if (arity == 0) {
      return Snippet.at(substitution(expand(chars)), offset);
    }
    Snippet rest = inside.from(MakeSyntax.skipBlanks(chars, blank));
    if (!name.equals("shell")) {
      return Snippet.at(function(name, MakeSyntax.arguments(rest.chars(), opener, arity)), offset);
    }
    if (evaluating && !context.isOneRun()) {
      // The text is read as a Makefile again, and lint finds the call then.
      return Snippet.at("$(shell " + expand(rest).chars().replace("$", "$$") + ")", offset);
    }
    return shell(expand(rest));
  }

  private Snippet shell(Snippet command) {
    List<Snippet> outputs = context.shell(command);
    int choice = variants.choose("shell " + command.chars(), outputs.size());
    return choice < 0 ? Snippet.at(variables.unknown(), place) : outputs.get(choice);
  }

  /** Expands {@code NAME} or {@code NAME:from=to}. */
  private String substitution(String reference) {
    int colon = reference.indexOf(':');
    int equals = colon < 0 ? -1 : reference.indexOf('=', colon);
    if (equals < 0) {
      return variable(reference, false);
    }
    String from = reference.substring(colon + 1, equals);
    String any = from.contains("%") ? "" : "%";
    String value = variable(reference.substring(0, colon), false);
    return apply("patsubst", List.of(any + from, any + reference.substring(equals + 1), value));
  }

  private String variable(String name, boolean called) {
    MakeValue value = value(name);
    if (value == null || (!value.isDefined() && !context.isOneRun())) {
      return value == null ? skipped() : variables.unknown();
    }
    String text = value.text();
    if (value.recursive() && text.indexOf('$') >= 0) {
      // Only a function may call itself. Lint decides no condition, so it would never end.
      boolean outermost = active.add(name);
      text = outermost || (called && context.isOneRun()) ? expand(text) : variables.unknown();
      if (outermost) {
        active.remove(name);
      }
    }
    if (Hole.indexIn(text) >= 0) {
      unknownVariable = name;
    }
    return text;
  }

  /** Returns the value that a variable has in this variant; null if that cannot be said. */
  private @Nullable MakeValue value(String name) {
    String local = locals.get(name);
    if (local != null) {
      return new MakeValue(local, false, Origin.AUTOMATIC, Export.DEFAULT);
    }
    if (Hole.indexIn(name) >= 0) {
      return null;
    }
    List<MakeValue> values = variables.get(name);
    int choice = variants.choose(name, values.size());
    return choice < 0 ? null : values.get(choice);
  }

  private String function(String name, List<String> args) {
    return switch (name) {
      case "eval" -> evaluate(args.get(0));
      case "if" -> {
        int branch = holds(args.get(0), expand(args.get(0).strip())) ? 1 : 2;
        yield branch < args.size() ? expand(args.get(branch)) : "";
      }
      case "or", "and" -> firstThat(name.equals("or"), args);
      case "foreach" ->
          args.size() < 3 ? "" : forEach(expand(args.get(0)).strip(), args.get(1), args.get(2));
      case "call" -> call(args.stream().map(this::expand).toList());
      case "value", "origin", "flavor" -> describe(name, value(expand(args.get(0))));
      case "let", "intcmp", "guile" -> skipped();
      default -> apply(name, args.stream().map(this::expand).toList());
    };
  }

  private String apply(String function, List<String> args) {
    if (MakeFunctions.ON_FILES.contains(function)) {
      return context.fileFunction(function, args);
    }
    List<String> texts =
        function.equals("strip") ? args : args.stream().map(this::withoutCommands).toList();
    String result = MakeFunctions.apply(function, texts, context::charge);
    return result == null || result.length() > MAX_LENGTH ? variables.unknown() : result;
  }

  /** Lint leaves {@code $( command)} in the place of its output, which must not be cut up. */
  private String withoutCommands(String text) {
    if (context.isOneRun()) {
      return text;
    }
    StringBuilder rest = new StringBuilder();
    int done = 0;
    for (int at = text.indexOf("$( "); at >= 0; at = text.indexOf("$( ", done)) {
      rest.append(text, done, at).append(Hole.WORD.mark());
      done = Math.min(MakeSyntax.closing(text, at + 1) + 1, text.length());
    }
    return rest.append(text, done, text.length()).toString();
  }

  /** Decides a condition, or takes each answer in turn. */
  private boolean holds(String written, String expanded) {
    boolean undecided =
        !context.isOneRun() || (!expanded.isBlank() && MakeFunctions.mayBeBlank(expanded));
    if (!undecided) {
      return !expanded.isEmpty();
    }
    int choice = variants.choose("if " + written, 2);
    if (choice < 0) {
      context.unreadable();
    }
    return choice == 0;
  }

  private String firstThat(boolean holds, List<String> args) {
    for (int i = 0; i < args.size() - 1; i++) {
      String value = expand(args.get(i).strip());
      if (holds(args.get(i), value) == holds) {
        return holds ? value : "";
      }
    }
    return expand(args.get(args.size() - 1).strip());
  }

  private String forEach(String name, String list, String body) {
    StringJoiner results = new StringJoiner(" ");
    for (String word : MakeSyntax.words(withoutCommands(expand(list)))) {
      context.charge(word.length());
      if (results.length() > MAX_LENGTH) {
        return results + " " + skipped();
      }
      results.add(with(Map.of(name, word), () -> expand(body)));
    }
    return results.toString();
  }

  private String call(List<String> args) {
    String name = args.get(0).strip();
    if (MakeFunctions.arity(name) > 0 && args.size() > 1) {
      List<String> rest = new ArrayList<>(args.subList(1, args.size()));
      rest.replaceAll(each -> each.replace("$", "$$"));
      return expand("$(" + name + " " + String.join(",", rest) + ")");
    }
    Map<String, String> numbered = new HashMap<>();
    for (int i = 0; i < Math.max(NUMBERED_ARGUMENTS, args.size()); i++) {
      numbered.put(String.valueOf(i), i < args.size() ? args.get(i) : "");
    }
    return with(numbered, () -> variable(name, true));
  }

  private String describe(String function, @Nullable MakeValue value) {
    if (value == null || !context.isOneRun()) {
      return variables.unknown();
    }
    return switch (function) {
      case "value" -> value.text();
      case "origin" -> value.origin().label;
      default -> !value.isDefined() ? "undefined" : value.recursive() ? "recursive" : "simple";
    };
  }

  private String evaluate(String written) {
    boolean outer = evaluating;
    int start = place;
    evaluating = true;
    String text = expand(written);
    evaluating = outer;
    evaluator.evaluate(Snippet.at(text, start), context.isOneRun() && !variants.areSeveral());
    place = start;
    return "";
  }
}
