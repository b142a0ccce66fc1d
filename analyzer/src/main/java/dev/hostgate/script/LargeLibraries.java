package dev.hostgate.script;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.interpreter.SimpleCommandCall;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a large file that hundreds of scripts source from being analysed in full for each of them.
 * A costly call of one of its functions is left unfinished, unless the caller passes an address of
 * its own. Lint then analyses the large file once by itself, which finds what such calls contact.
 */
final class LargeLibraries {
  /** A text of this many characters, about 2,000 lines, counts as large. */
  static final int SIZE = 64 << 10;

  private static final int STEPS_OF_A_CALL = 1_000;

  /**
   * The budget of a call whose caller has a word that looks like a host, as many versions and file
   * names do.
   */
  private static final int STEPS_FOR_A_NAME = 25_000;

  private static final int CACHED_CHARACTERS = 4 << 20;

  /** A word such as {@code a.test}, {@code a.test/image} or {@code git@a.test:path}. */
  private static final Pattern BARE_HOST =
      Pattern.compile("(?:[^@/\\s]++@)?+((?:[\\w-]++\\.){1,8}+[a-z]{2,}+)(?:[:/]|$)");

  private static final LoadingCache<String, Script> PARSED =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CACHED_CHARACTERS)
          .weigher((String text, Script script) -> text.length())
          .build(CacheLoader.from(text -> Bash.parse(text, AnalysisBudget.NODES)));

  /** The files in which a call was left unfinished. */
  final Set<String> unfinished = new HashSet<>();

  private final Set<String> costly = new HashSet<>();
  private final FunctionTracker functions;
  private boolean inLibraryCall;

  LargeLibraries(FunctionTracker functions) {
    this.functions = functions;
  }

  /** Parses a text. A large one is parsed once and shared by all analyses. */
  static Script parse(String text) {
    return text.length() < SIZE
        ? Bash.parse(text, AnalysisBudget.NODES)
        : PARSED.getUnchecked(text);
  }

  /** Runs a function that was defined in another file than the one being analysed. */
  ExitStates call(ShellCall call, ShellFunction function, Supplier<ExitStates> body) {
    String file = function.source().file();
    if (inLibraryCall || file == null || function.source().text().length() < SIZE) {
      return body.get();
    }
    inLibraryCall = true;
    try {
      PartialString library = function.source().text();
      if (call.args().stream().anyMatch(arg -> UnknownInputs.hostIn(arg) != null)
          || anyInputMatches(call, text -> isNewUrl(text, library))) {
        return body.get();
      }
      boolean named = anyInputMatches(call, text -> isNewName(text, library));
      String name = ScriptAnalyzer.function(file, function.definition().span().start());
      int steps = named ? STEPS_FOR_A_NAME : costly.contains(name) ? 0 : STEPS_OF_A_CALL;
      ExitStates outcome = steps == 0 ? null : attempt(call.execution().context, steps, body);
      if (outcome != null) {
        return outcome;
      } else if (named) {
        call.unresolved("it is too large to be followed with a word that may be a host");
      }
      costly.add(name);
      unfinished.add(file);
      return unknownOutcome(call);
    } finally {
      inLibraryCall = false;
    }
  }

  private @Nullable ExitStates attempt(
      AnalysisContext context, int steps, Supplier<ExitStates> body) {
    Runnable undo = functions.checkpoint();
    ExitStates outcome = context.budget.within(steps, body);
    if (outcome == null) {
      undo.run();
    }
    return outcome;
  }

  private static ExitStates unknownOutcome(ShellCall call) {
    ExecutionPath execution = call.execution();
    return ExecutionPath.explore(
        execution.context,
        execution.frame,
        execution.span,
        execution.state,
        inner -> {
          new SimpleCommandCall(inner, List.of(call.invokedAs())).printUnknown();
          return ExitStates.either(inner.state);
        });
  }

  /** Tells whether an argument or a variable passes a test. */
  private static boolean anyInputMatches(ShellCall call, Predicate<PartialString> test) {
    if (call.args().stream().anyMatch(test)) {
      return true;
    }
    for (VariableScope level = call.execution().state.scope();
        level != null;
        level = level.outer()) {
      for (String name : level.variables().names()) {
        PossibleValues<VariableBinding> possible =
            Objects.requireNonNull(level.variables().get(name));
        for (VariableBinding value : possible.values()) {
          if (value.texts().stream().anyMatch(test)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean isNewUrl(PartialString text, PartialString library) {
    String host = UnknownInputs.hostIn(text);
    return host != null && !library.contains("//" + host) && !library.contains("@" + host);
  }

  private static boolean isNewName(PartialString text, PartialString library) {
    Matcher bare = BARE_HOST.matcher(text.chars());
    return bare.lookingAt() && !library.contains(bare.group(1));
  }
}
