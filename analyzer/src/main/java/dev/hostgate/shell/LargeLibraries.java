package dev.hostgate.shell;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.state.Binding;
import dev.hostgate.shell.state.Scope;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.Slot;
import dev.hostgate.text.Text;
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
 * A {@link Survey} leaves a costly call of one of its functions unfinished, unless the caller
 * brings an address of its own. The file's own survey then finds what such a call contacts.
 */
final class LargeLibraries {
  /** The characters from which a text is large: about 2,000 lines. */
  static final int SIZE = 64 << 10;

  private static final int STEPS_OF_A_CALL = 1_000;

  /** For a caller with a word that looks like a host, which many a version or file name does. */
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
          .build(CacheLoader.from(text -> Bash.parse(text, Budget.NODES)));

  /** The files in which a call was left unfinished. */
  final Set<String> unfinished = new HashSet<>();

  private final Set<String> costly = new HashSet<>();
  private boolean inside;

  /** Parses a text; a large one only once for all surveys. */
  static Script parse(String text) {
    return text.length() < SIZE ? Bash.parse(text, Budget.NODES) : PARSED.getUnchecked(text);
  }

  /** Runs a function that another file than the surveyed one has defined. */
  Outcome call(Invocation call, ShellFunction function, Supplier<Outcome> body) {
    String file = function.source().file();
    if (inside || file == null || function.source().text().length() < SIZE) {
      return body.get();
    }
    inside = true;
    try {
      Text library = function.source().text();
      if (call.args().stream().anyMatch(arg -> Outside.hostIn(arg) != null)
          || brings(call, text -> isNewUrl(text, library))) {
        return body.get();
      }
      boolean named = brings(call, text -> isNewName(text, library));
      String name = Survey.function(file, function.definition().span().start());
      int steps = named ? STEPS_FOR_A_NAME : costly.contains(name) ? 0 : STEPS_OF_A_CALL;
      Outcome outcome = steps == 0 ? null : attempt(call.world().run, steps, body);
      if (outcome != null) {
        return outcome;
      } else if (named) {
        call.unresolved("it is too large to be followed with a word that may be a host");
      }
      costly.add(name);
      unfinished.add(file);
      return unknownOutcome(call);
    } finally {
      inside = false;
    }
  }

  private static @Nullable Outcome attempt(Run run, int steps, Supplier<Outcome> body) {
    Runnable undo = Objects.requireNonNull(run.survey).checkpoint();
    Outcome outcome = run.budget.within(steps, body);
    if (outcome == null) {
      undo.run();
    }
    return outcome;
  }

  private static Outcome unknownOutcome(Invocation call) {
    World world = call.world();
    return World.explore(
        world.run,
        world.frame,
        world.span,
        world.state,
        inner -> {
          new Invocation(inner, List.of(call.invokedAs())).printUnknown();
          return Outcome.either(inner.state);
        });
  }

  /** Tells whether an argument or a variable passes a test. */
  private static boolean brings(Invocation call, Predicate<Text> test) {
    if (call.args().stream().anyMatch(test)) {
      return true;
    }
    for (Scope level = call.world().state.scope(); level != null; level = level.outer()) {
      for (String name : level.variables().names()) {
        Slot<Binding> slot = Objects.requireNonNull(level.variables().get(name));
        for (Binding value : slot.values()) {
          if (value.texts().stream().anyMatch(test)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean isNewUrl(Text text, Text library) {
    String host = Outside.hostIn(text);
    return host != null && !library.contains("//" + host) && !library.contains("@" + host);
  }

  private static boolean isNewName(Text text, Text library) {
    Matcher bare = BARE_HOST.matcher(text.chars());
    return bare.lookingAt() && !library.contains(bare.group(1));
  }
}
