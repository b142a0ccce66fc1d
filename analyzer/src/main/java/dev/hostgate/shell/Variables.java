package dev.hostgate.shell;

import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Binding.Attribute;
import dev.hostgate.shell.state.Definitions;
import dev.hostgate.shell.state.Elements;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.shell.words.FieldSplitter;
import dev.hostgate.shell.words.Names;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and writes the variables of a {@link World}. */
record Variables(World world) {
  /** The name under which the positional parameters are kept. */
  static final String POSITIONALS = "@";

  /** An entry among the options: code that could not be read has run in this shell. */
  static final String UNREAD_CODE = "unread code";

  /** An entry among the options: variables whose names are not known have been exported. */
  static final String UNKNOWN_EXPORTS = "unknown exports";

  /** Such code is trusted to leave these as they are, or nothing after it could be followed. */
  static final Set<String> STEADY =
      Set.of("HOME", "PATH", "PWD", "OLDPWD", "IFS", "USER", "TMPDIR", "CDPATH", "0", POSITIONALS);

  private static final int MAX_REFERENCES = 8;

  /** Returns a variable as the shell's own code sees it. */
  Binding read(String written) {
    String name = resolve(written);
    if (name == null) {
      return Binding.of(Elements.unknown("the variable that " + written + " refers to"));
    }
    Binding binding = own(name);
    if (binding.has(Attribute.OUTSIDE) && isLeftToCaller(name)) {
      return Outside.variable(name, binding);
    }
    if (!binding.has(Attribute.STALE) || STEADY.contains(name)) {
      return binding;
    }
    boolean set = binding.scalar() != null || binding.array() != null;
    return set && world.pick(name, List.of("kept", "changed")).equals("kept")
        ? binding
        : Binding.of(Elements.unknown("$" + name + ", which " + unreadCode() + " may have set"));
  }

  /** A variable that the file sets on some path is its own, and is unset on the others. */
  private boolean isLeftToCaller(String name) {
    return !name.equals("CDPATH")
        && candidates(name).stream().allMatch(each -> each.has(Attribute.OUTSIDE));
  }

  /** Returns {@code $name}, or null if it is not set. */
  @Nullable Text value(String name) {
    Binding binding = read(name);
    return binding.array() == null ? binding.scalar() : element(binding.array(), "0");
  }

  /** Returns an element, or null if it is not set. */
  @Nullable Text element(Elements elements, String key) {
    Text element = elements.byKey().get(key);
    if (elements.isExact(key)) {
      return element;
    }
    return element == null || world.either()
        ? Text.unknown(elements.source())
        : element.asOneWord();
  }

  Elements positionals() {
    return own(POSITIONALS).elements();
  }

  Text separators() {
    Text separators = value("IFS");
    return separators == null ? FieldSplitter.BLANKS : separators;
  }

  /** Returns a variable as a child process gets it. */
  @Nullable Text exported(String name) {
    List<Binding> candidates = candidates(name, true);
    if (candidates.size() == 1) {
      return candidates.get(0).exportedValue();
    }
    List<Binding> seen = new ArrayList<>();
    for (Binding candidate : candidates) {
      Text value = candidate.exportedValue();
      seen.add(value == null ? Binding.UNSET : Binding.of(value));
    }
    return world.pick(name, Slot.union(List.of(), seen), Binding::generalise).scalar();
  }

  /** Returns every name that may be set. */
  Set<String> names() {
    Set<String> names = new TreeSet<>(world.run.workspace.environment().keySet());
    for (Scope scope = world.state.scope(); scope != null; scope = scope.outer()) {
      scope.variables().names().stream().filter(Names::isName).forEach(names::add);
    }
    world.run.budget.steps(names.size() / 32);
    return names;
  }

  /** Does {@code name=value}. */
  void assign(String name, Text value) {
    boolean export = world.option("allexport");
    Text traced = traced(name, value);
    update(name, old -> exportedIf(export, old.withValue(converted(old, traced))));
  }

  void assign(String name, Elements elements) {
    update(name, old -> old.withElements(elements));
  }

  /** Sets the variable of a {@code for} loop. If that is a reference, it is pointed elsewhere. */
  void assignItem(String name, Text value) {
    if (candidates(name).stream().anyMatch(binding -> binding.has(Attribute.REFERENCE))) {
      updateOwn(name, old -> old.withValue(value));
    } else {
      assign(name, value);
    }
  }

  /** Makes a variable unknown, as a string and as an array. */
  void forget(String name, String source) {
    assign(name, Elements.unknown(source));
  }

  /** Returns a value as a variable with these attributes stores it. */
  Text converted(Binding binding, Text value) {
    if (binding.has(Attribute.INTEGER)) {
      return Arithmetic.toText(Arithmetic.evaluate(world, value));
    }
    if (binding.has(Attribute.LOWER_CASE)) {
      return value.derive(value.chars().toLowerCase(Locale.ROOT));
    }
    return binding.has(Attribute.UPPER_CASE)
        ? value.derive(value.chars().toUpperCase(Locale.ROOT))
        : value;
  }

  /** Notes in a value where it was assigned. */
  Text traced(String name, Text value) {
    String place = world.frame.source().locate(world.span);
    return value.from("$" + name + (place == null ? "" : " set at " + place));
  }

  /** Changes a variable, or the one that it refers to, unless it is read-only. */
  void update(String written, UnaryOperator<Binding> change) {
    updateAttributes(written, old -> old.has(Attribute.READ_ONLY) ? old : change.apply(old));
  }

  /** Like {@link #update}, but a read-only variable is changed too: it can still be exported. */
  void updateAttributes(String written, UnaryOperator<Binding> change) {
    String name = resolve(written);
    if (name == null) {
      doubt("an assignment through the reference " + written);
    } else if (name.equals("BASH_CMDS") || name.equals("BASH_ALIASES")) {
      world.reportUnresolved(name, name + " changes what the names of commands mean", null);
    } else {
      updateOwn(name, change);
    }
  }

  /** Changes a variable itself, in the innermost scope that has it. */
  void updateOwn(String name, UnaryOperator<Binding> change) {
    Scope level = home(name);
    Slot<Binding> slot = level.variables().get(name);
    List<Binding> olds = slot == null ? List.of() : slot.values();
    if (level.outer() == null && (slot == null || slot.mayBeAbsent())) {
      olds = Slot.union(olds, List.of(inherited(name, level)));
    }
    olds = world.run.survey == null ? olds : world.run.survey.condensed(olds, world.late);
    int depth = depthOf(level);
    List<Binding> changed = new ArrayList<>(olds.size());
    for (Binding old : olds) {
      changed.add(change.apply(old));
    }
    // The change may itself have assigned, as arithmetic does, so the level is looked up again.
    store(levelAt(depth), name, new Slot<>(Slot.union(List.of(), changed), false));
  }

  /** Leaves to others those of the running function's variables that have no value. */
  void openLocals() {
    for (String name :
        isInFunction() ? innermostFunction().variables().names() : Set.<String>of()) {
      if (peek(name, false).equals(List.of(Binding.UNSET))) {
        store(innermostFunction(), name, Slot.of(Binding.UNSET.with(Attribute.OUTSIDE, true)));
      }
    }
  }

  /** Adds to the states in which a variable may be. */
  void include(String name, List<Binding> more) {
    Scope level = world.state.scope();
    while (level.outer() != null && level.variables().get(name) == null) {
      level = level.pop();
    }
    store(level, name, new Slot<>(Repeats.bounded(Slot.union(peek(name, false), more)), false));
  }

  /** Gives the running function, if there is one, a variable of its own. */
  void declare(String name) {
    Scope level = innermostFunction();
    Slot<Binding> slot = level.variables().get(name);
    if (level.outer() != null && (slot == null || slot.mayBeAbsent())) {
      // A new local starts unset, but exported if the variable that it hides is. It takes over a
      // value that was assigned for this call.
      boolean temporary =
          level.pop().kind() == Scope.Kind.TEMPORARY && level.pop().variables().get(name) != null;
      List<Binding> fresh = new ArrayList<>();
      for (Binding hidden : candidates(name)) {
        fresh.add(
            hidden.has(Attribute.READ_ONLY) || temporary
                ? hidden
                : exportedIf(hidden.has(Attribute.EXPORTED), Binding.UNSET));
      }
      store(
          level,
          name,
          new Slot<>(Slot.union(slot == null ? List.of() : slot.values(), fresh), false));
    }
  }

  /** Exporting a variable that was assigned for one command makes bash keep it afterwards. */
  void makeLasting(String name) {
    if (home(name).kind() == Scope.Kind.TEMPORARY) {
      updateOwn(name, old -> old.with(Attribute.LASTING, true));
    }
  }

  /** Unsetting a caller's local variable uncovers the one that it hid. */
  @SuppressWarnings("ReferenceEquality") // Two levels may be equal.
  void unset(String written) {
    String name = resolve(written);
    Scope level = name == null ? null : home(name);
    if (name != null && level != null && level.outer() != null && level != innermostFunction()) {
      store(level, name, null);
    } else {
      update(written, old -> Binding.UNSET);
    }
  }

  /** Notes that {@code cause} may have given any variable any value. */
  void doubt(String cause) {
    if (world.run.survey != null) {
      // What such code is there to set, a survey takes for unknown anyway.
      return;
    }
    world.run.budget.steps(world.state.size() / 4);
    Definitions defined = world.state.definitions();
    world.state =
        world
            .state
            .with(world.state.scope().map(binding -> binding.with(Attribute.STALE, true)))
            .with(defined.withOptions(defined.options().with(UNREAD_CODE, Text.of(cause))));
  }

  /** Notes that variables which are not known have been exported, made from {@code source}. */
  void doubtExports(String source) {
    if (world.run.survey != null) {
      // As for any other variable from outside, no proxy or registry is supposed.
      return;
    }
    doubt("an export of " + source);
    Definitions defined = world.state.definitions();
    world.state =
        world.state.with(
            defined.withOptions(defined.options().with(UNKNOWN_EXPORTS, Text.of(source))));
  }

  boolean isInFunction() {
    return innermostFunction().outer() != null;
  }

  /** Returns a variable without following a reference, and without any doubt. */
  Binding own(String name) {
    List<Binding> candidates = candidates(name);
    Binding binding = world.pick(name, candidates, Binding::generalise);
    if (world.narrowing && candidates.size() > 1 && candidates.contains(binding)) {
      Scope level = world.state.scope();
      while (level.outer() != null && level.variables().get(name) == null) {
        level = level.pop();
      }
      Slot<Binding> slot = level.variables().get(name);
      if (level.outer() == null || (slot != null && !slot.mayBeAbsent())) {
        store(level, name, Slot.of(binding));
      }
    }
    return binding;
  }

  /** Returns every state in which a variable may be. */
  List<Binding> candidates(String name) {
    return candidates(name, false);
  }

  /**
   * Returns every state in which a variable may be.
   *
   * @param forChild for a child process, from which an unexported local hides nothing
   */
  List<Binding> candidates(String name, boolean forChild) {
    if (world.run.survey != null) {
      world.run.survey.repeats.reading(name);
    }
    return world.run.survey == null
        ? peek(name, forChild)
        : world.run.survey.condensed(peek(name, forChild), world.late);
  }

  /** Like {@link #candidates}, but does not count as a use of the variable. */
  List<Binding> peek(String name, boolean forChild) {
    List<Binding> found = List.of();
    for (Scope level = world.state.scope(); ; level = level.pop()) {
      Slot<Binding> slot = level.variables().get(name);
      if (slot != null) {
        found = found.isEmpty() ? slot.values() : Slot.union(found, slot.values());
        boolean transparent =
            forChild
                && level.outer() != null
                && level.kind() != Scope.Kind.PROCESS
                && slot.values().stream().anyMatch(binding -> binding.exportedValue() == null);
        if (!slot.mayBeAbsent() && !transparent) {
          return found;
        }
      }
      if (level.outer() == null) {
        List<Binding> outside = List.of(inherited(name, level));
        return found.isEmpty() ? outside : Slot.union(found, outside);
      }
    }
  }

  /** Follows references; null if one leads to an element, or somewhere unknown. */
  private @Nullable String resolve(String written) {
    String name = written;
    for (int i = 0; i < MAX_REFERENCES; i++) {
      boolean mayRefer = false;
      for (Binding candidate : candidates(name)) {
        mayRefer |= candidate.has(Attribute.REFERENCE);
      }
      Binding binding = mayRefer ? own(name) : Binding.UNSET;
      if (!binding.has(Attribute.REFERENCE) || binding.scalar() == null) {
        return name;
      }
      name = binding.scalar().chars();
      if (!Names.isName(name)) {
        return null;
      }
    }
    return null;
  }

  /** Returns the level to which an assignment goes. */
  private Scope home(String name) {
    Scope level = world.state.scope();
    while (level.outer() != null) {
      Slot<Binding> slot = level.variables().get(name);
      if (slot != null && (!slot.mayBeAbsent() || world.either())) {
        break;
      }
      level = level.pop();
    }
    return level;
  }

  private Scope innermostFunction() {
    Scope level = world.state.scope();
    while (level.outer() != null && level.kind() != Scope.Kind.FUNCTION) {
      level = level.pop();
    }
    return level;
  }

  private static int depthOf(Scope level) {
    return level.outer() == null ? 0 : 1 + depthOf(level.pop());
  }

  private Scope levelAt(int depth) {
    Scope level = world.state.scope();
    for (int i = depthOf(level); i > depth; i--) {
      level = level.pop();
    }
    return level;
  }

  private void store(Scope level, String name, @Nullable Slot<Binding> slot) {
    if (world.run.survey != null) {
      world.run.survey.repeats.writing(name);
    }
    Scope scope = world.state.scope();
    world.state = world.state.with(scope.replace(level, level.variables().withSlot(name, slot)));
  }

  /** Returns a variable that the command has not touched: from the environment, or bash's own. */
  private Binding inherited(String name, Scope global) {
    String value =
        global.kind() == Scope.Kind.SEALED ? null : world.run.workspace.environment().get(name);
    Binding binding =
        switch (name) {
          case "IFS" -> Binding.of(FieldSplitter.BLANKS);
          case "OPTIND" -> Binding.of(Text.of("1"));
          case "PWD" -> Binding.exported(Text.of(initialFolder(value)));
          default ->
              value == null
                  ? SpecialVariables.preset(name, world.run.survey != null)
                  : Binding.exported(Text.of(value).from("$" + name + " from the environment"));
        };
    return binding.with(
        Attribute.STALE, world.state.definitions().options().get(UNREAD_CODE) != null);
  }

  /** Bash keeps an inherited PWD that leads to the working folder. */
  private String initialFolder(@Nullable String inherited) {
    String cwd = world.run.workspace.cwd();
    return inherited != null
            && inherited.startsWith("/")
            && cwd.equals(world.run.disk.canonical(inherited))
        ? inherited
        : cwd;
  }

  private String unreadCode() {
    Slot<Text> cause = world.state.definitions().options().get(UNREAD_CODE);
    return cause == null ? "code that cannot be read" : cause.values().get(0).toString();
  }

  private static Binding exportedIf(boolean export, Binding binding) {
    return export ? binding.with(Attribute.EXPORTED, true) : binding;
  }
}
