package dev.hostgate.shell.execution;

import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellDefinitions;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableBinding.Attribute;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.shell.words.FieldSplitter;
import dev.hostgate.shell.words.VariableNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and writes the variables of an {@link ExecutionPath}. */
public record ShellVariables(ExecutionPath execution) {
  /** The name under which the positional parameters are kept. */
  public static final String POSITIONALS = "@";

  /** A pseudo-option that is set once code that could not be read has run in this shell. */
  public static final String UNREAD_CODE = "unread code";

  /** A pseudo-option that is set once variables with unknown names have been exported. */
  public static final String UNKNOWN_EXPORTS = "unknown exports";

  /**
   * Code that cannot be read is assumed to leave these alone, or nothing after it could be
   * followed.
   */
  public static final Set<String> ASSUMED_UNCHANGED =
      Set.of("HOME", "PATH", "PWD", "OLDPWD", "IFS", "USER", "TMPDIR", "CDPATH", "0", POSITIONALS);

  private static final int MAX_REFERENCES = 8;

  /** Returns a variable as the shell's own code sees it. */
  public VariableBinding read(String written) {
    String name = resolve(written);
    if (name == null) {
      return VariableBinding.of(
          ArrayElements.unknown("the variable that " + written + " refers to"));
    }
    VariableBinding binding = handler().expanded(execution, name, readOwn(name));
    if (!binding.has(Attribute.STALE) || ASSUMED_UNCHANGED.contains(name)) {
      return binding;
    }
    boolean set = binding.scalar() != null || binding.array() != null;
    return set && execution.pick(name, List.of("kept", "changed")).equals("kept")
        ? binding
        : VariableBinding.of(
            ArrayElements.unknown("$" + name + ", which " + unreadCode() + " may have set"));
  }

  /** Returns {@code $name}, or null if it is not set. */
  public @Nullable PartialString value(String name) {
    VariableBinding binding = read(name);
    return binding.array() == null ? binding.scalar() : element(binding.array(), "0");
  }

  /** Returns an element, or null if it is not set. */
  public @Nullable PartialString element(ArrayElements elements, String key) {
    PartialString element = elements.byKey().get(key);
    if (elements.isExact(key)) {
      return element;
    }
    return element == null || execution.either()
        ? PartialString.unknown(elements.source())
        : element.asOneWord();
  }

  public ArrayElements positionals() {
    return readOwn(POSITIONALS).elements();
  }

  public PartialString separators() {
    PartialString separators = value("IFS");
    return separators == null ? FieldSplitter.BLANKS : separators;
  }

  /** Returns a variable as a child process gets it. */
  public @Nullable PartialString exported(String name) {
    List<VariableBinding> candidates = candidates(name, true);
    if (candidates.size() == 1) {
      return candidates.get(0).exportedValue();
    }
    List<VariableBinding> seen = new ArrayList<>();
    for (VariableBinding candidate : candidates) {
      PartialString value = candidate.exportedValue();
      seen.add(value == null ? VariableBinding.UNSET : VariableBinding.of(value));
    }
    return execution
        .pick(name, PossibleValues.union(List.of(), seen), VariableBinding::generalise)
        .scalar();
  }

  /** Returns every name that may be set. */
  public Set<String> names() {
    Set<String> names = new TreeSet<>(execution.context.workspace.environment().keySet());
    for (VariableScope scope = execution.state.scope(); scope != null; scope = scope.outer()) {
      scope.variables().names().stream().filter(VariableNames::isName).forEach(names::add);
    }
    execution.context.budget.steps(names.size() / 32);
    return names;
  }

  public void assign(String name, ArrayElements elements) {
    update(name, old -> old.withElements(elements));
  }

  /** Makes a variable unknown, as a string and as an array. */
  public void makeUnknown(String name, String source) {
    assign(name, ArrayElements.unknown(source));
  }

  /** Records in a value where it was assigned, for the derivation of a host. */
  public PartialString withOrigin(String name, PartialString value) {
    String place = execution.frame.source().locate(execution.span);
    return value.from("$" + name + (place == null ? "" : " set at " + place));
  }

  /** Changes a variable, or the one that it refers to, unless it is read-only. */
  public void update(String written, UnaryOperator<VariableBinding> change) {
    updateAttributes(written, old -> old.has(Attribute.READ_ONLY) ? old : change.apply(old));
  }

  /** Like {@link #update}, but a read-only variable is changed too: it can still be exported. */
  public void updateAttributes(String written, UnaryOperator<VariableBinding> change) {
    String name = resolve(written);
    if (name == null) {
      noteUnknownAssignments("an assignment through the reference " + written);
    } else if (name.equals("BASH_CMDS") || name.equals("BASH_ALIASES")) {
      execution.reportUnresolved(name, name + " changes what the names of commands mean", null);
    } else {
      updateOwn(name, change);
    }
  }

  /** Changes a variable itself, in the innermost scope that has it. */
  public void updateOwn(String name, UnaryOperator<VariableBinding> change) {
    VariableScope level = scopeToAssign(name);
    PossibleValues<VariableBinding> possible = level.variables().get(name);
    List<VariableBinding> olds = possible == null ? List.of() : possible.values();
    if (level.outer() == null && (possible == null || possible.mayBeAbsent())) {
      olds = PossibleValues.union(olds, List.of(inherited(name, level)));
    }
    olds = handler().statesToFollow(execution, olds);
    int depth = depthOf(level);
    List<VariableBinding> changed = new ArrayList<>(olds.size());
    for (VariableBinding old : olds) {
      changed.add(change.apply(old));
    }
    // The change may itself have assigned, as arithmetic does, so the level is looked up again.
    store(
        levelAt(depth),
        name,
        new PossibleValues<>(PossibleValues.union(List.of(), changed), false));
  }

  /** Replaces the state of each of the running function's variables that certainly has no value. */
  public void replaceUnsetLocals(VariableBinding replacement) {
    for (String name :
        isInFunction() ? innermostFunction().variables().names() : Set.<String>of()) {
      if (peek(name, false).equals(List.of(VariableBinding.UNSET))) {
        store(innermostFunction(), name, PossibleValues.of(replacement));
      }
    }
  }

  /** Adds to the states in which a variable may be. */
  public void addStates(String name, List<VariableBinding> more) {
    VariableScope level = execution.state.scope();
    while (level.outer() != null && level.variables().get(name) == null) {
      level = level.pop();
    }
    store(
        level,
        name,
        new PossibleValues<>(
            VariableBinding.bounded(PossibleValues.union(peek(name, false), more)), false));
  }

  /** Gives the running function, if there is one, a variable of its own. */
  public void declare(String name) {
    VariableScope level = innermostFunction();
    PossibleValues<VariableBinding> possible = level.variables().get(name);
    if (level.outer() != null && (possible == null || possible.mayBeAbsent())) {
      // A new local starts unset, but exported if the variable that it hides is. It takes over a
      // value that was assigned for this call.
      boolean temporary =
          level.pop().kind() == VariableScope.Kind.TEMPORARY
              && level.pop().variables().get(name) != null;
      List<VariableBinding> fresh = new ArrayList<>();
      for (VariableBinding hidden : candidates(name)) {
        fresh.add(
            hidden.has(Attribute.READ_ONLY) || temporary
                ? hidden
                : VariableBinding.UNSET.with(Attribute.EXPORTED, hidden.has(Attribute.EXPORTED)));
      }
      store(
          level,
          name,
          new PossibleValues<>(
              PossibleValues.union(possible == null ? List.of() : possible.values(), fresh),
              false));
    }
  }

  /** Exporting a variable that was assigned for one command makes bash keep it afterwards. */
  public void keepAfterCommand(String name) {
    if (scopeToAssign(name).kind() == VariableScope.Kind.TEMPORARY) {
      updateOwn(name, old -> old.with(Attribute.OUTLIVES_COMMAND, true));
    }
  }

  /** Unsetting a caller's local variable uncovers the one that it hid. */
  @SuppressWarnings("ReferenceEquality") // Two levels may be equal.
  public void unset(String written) {
    String name = resolve(written);
    VariableScope level = name == null ? null : scopeToAssign(name);
    if (name != null && level != null && level.outer() != null && level != innermostFunction()) {
      store(level, name, null);
    } else {
      update(written, old -> VariableBinding.UNSET);
    }
  }

  /** Notes that {@code cause} may have given any variable any value. */
  public void noteUnknownAssignments(String cause) {
    handler().unknownAssignments(execution, cause);
  }

  void markAllStale(String cause) {
    execution.context.budget.steps(execution.state.size() / 4);
    ShellDefinitions defined = execution.state.definitions();
    execution.state =
        execution
            .state
            .with(execution.state.scope().map(binding -> binding.with(Attribute.STALE, true)))
            .with(
                defined.withOptions(defined.options().with(UNREAD_CODE, PartialString.of(cause))));
  }

  /** Notes that variables which are not known have been exported, made from {@code source}. */
  public void noteUnknownExports(String source) {
    handler().unknownExports(execution, source);
  }

  void markUnknownExports(String source) {
    markAllStale("an export of " + source);
    ShellDefinitions defined = execution.state.definitions();
    execution.state =
        execution.state.with(
            defined.withOptions(defined.options().with(UNKNOWN_EXPORTS, PartialString.of(source))));
  }

  public boolean isInFunction() {
    return innermostFunction().outer() != null;
  }

  /**
   * Returns a variable itself: no name reference is followed, and unread code is assumed not to
   * have changed it.
   */
  public VariableBinding readOwn(String name) {
    List<VariableBinding> candidates = candidates(name);
    VariableBinding binding = execution.pick(name, candidates, VariableBinding::generalise);
    if (execution.narrowing && candidates.size() > 1 && candidates.contains(binding)) {
      VariableScope level = execution.state.scope();
      while (level.outer() != null && level.variables().get(name) == null) {
        level = level.pop();
      }
      PossibleValues<VariableBinding> possible = level.variables().get(name);
      if (level.outer() == null || (possible != null && !possible.mayBeAbsent())) {
        store(level, name, PossibleValues.of(binding));
      }
    }
    return binding;
  }

  /** Returns every state in which a variable may be. */
  public List<VariableBinding> candidates(String name) {
    return candidates(name, false);
  }

  /**
   * Returns every state in which a variable may be.
   *
   * @param forChild for a child process, from which an unexported local hides nothing
   */
  public List<VariableBinding> candidates(String name, boolean forChild) {
    handler().reading(name);
    return handler().statesToFollow(execution, peek(name, forChild));
  }

  /** Like {@link #candidates}, but does not count as a use of the variable. */
  public List<VariableBinding> peek(String name, boolean forChild) {
    List<VariableBinding> found = List.of();
    for (VariableScope level = execution.state.scope(); ; level = level.pop()) {
      PossibleValues<VariableBinding> possible = level.variables().get(name);
      if (possible != null) {
        found =
            found.isEmpty() ? possible.values() : PossibleValues.union(found, possible.values());
        boolean transparent =
            forChild
                && level.outer() != null
                && level.kind() != VariableScope.Kind.PROCESS
                && possible.values().stream().anyMatch(binding -> binding.exportedValue() == null);
        if (!possible.mayBeAbsent() && !transparent) {
          return found;
        }
      }
      if (level.outer() == null) {
        List<VariableBinding> fromEnvironment = List.of(inherited(name, level));
        return found.isEmpty() ? fromEnvironment : PossibleValues.union(found, fromEnvironment);
      }
    }
  }

  /** Follows references; null if one leads to an element, or somewhere unknown. */
  private @Nullable String resolve(String written) {
    String name = written;
    for (int i = 0; i < MAX_REFERENCES; i++) {
      boolean mayRefer = false;
      for (VariableBinding candidate : candidates(name)) {
        mayRefer |= candidate.has(Attribute.REFERENCE);
      }
      VariableBinding binding = mayRefer ? readOwn(name) : VariableBinding.UNSET;
      if (!binding.has(Attribute.REFERENCE) || binding.scalar() == null) {
        return name;
      }
      name = binding.scalar().chars();
      if (!VariableNames.isName(name)) {
        return null;
      }
    }
    return null;
  }

  /** Returns the level to which an assignment goes. */
  private VariableScope scopeToAssign(String name) {
    VariableScope level = execution.state.scope();
    while (level.outer() != null) {
      PossibleValues<VariableBinding> possible = level.variables().get(name);
      if (possible != null && (!possible.mayBeAbsent() || execution.either())) {
        break;
      }
      level = level.pop();
    }
    return level;
  }

  private VariableScope innermostFunction() {
    VariableScope level = execution.state.scope();
    while (level.outer() != null && level.kind() != VariableScope.Kind.FUNCTION) {
      level = level.pop();
    }
    return level;
  }

  private static int depthOf(VariableScope level) {
    return level.outer() == null ? 0 : 1 + depthOf(level.pop());
  }

  private VariableScope levelAt(int depth) {
    VariableScope level = execution.state.scope();
    for (int i = depthOf(level); i > depth; i--) {
      level = level.pop();
    }
    return level;
  }

  private void store(
      VariableScope level, String name, @Nullable PossibleValues<VariableBinding> possible) {
    handler().writing(name);
    VariableScope scope = execution.state.scope();
    execution.state =
        execution.state.with(scope.replace(level, level.variables().withValues(name, possible)));
  }

  /** Returns a variable that the command has not touched: from the environment, or bash's own. */
  private VariableBinding inherited(String name, VariableScope global) {
    String value =
        global.kind() == VariableScope.Kind.GLOBAL_WITHOUT_ENVIRONMENT
            ? null
            : execution.context.workspace.environment().get(name);
    VariableBinding binding =
        switch (name) {
          case "IFS" -> VariableBinding.of(FieldSplitter.BLANKS);
          case "OPTIND" -> VariableBinding.of(PartialString.of("1"));
          case "PWD" -> VariableBinding.exported(PartialString.of(initialFolder(value)));
          default ->
              value == null
                  ? SpecialVariables.preset(name, handler().notInEnvironment())
                  : VariableBinding.exported(
                      PartialString.of(value).from("$" + name + " from the environment"));
        };
    return binding.with(
        Attribute.STALE, execution.state.definitions().options().get(UNREAD_CODE) != null);
  }

  /** Bash keeps an inherited PWD that leads to the working folder. */
  private String initialFolder(@Nullable String inherited) {
    String cwd = execution.context.workspace.cwd();
    return inherited != null
            && inherited.startsWith("/")
            && cwd.equals(execution.context.disk.canonical(inherited))
        ? inherited
        : cwd;
  }

  private String unreadCode() {
    PossibleValues<PartialString> cause = execution.state.definitions().options().get(UNREAD_CODE);
    return cause == null ? "code that cannot be read" : cause.values().get(0).toString();
  }

  private VariableHandler handler() {
    return execution.context.handlers.variables();
  }
}
