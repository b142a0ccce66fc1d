package dev.hostgate.shell.builtin;

import com.google.common.primitives.Ints;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.expansion.ArithmeticEvaluator;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The builtin {@code getopts}. */
final class GetoptsBuiltin {
  /** Holds "OPTIND:offset" while a cluster such as {@code -abc} is half read. */
  private static final String POSITION = "getopts place";

  private GetoptsBuiltin() {}

  static ExitStates run(ShellCall call) {
    ExecutionPath execution = call.execution();
    ShellVariables variables = execution.variables();
    List<PartialString> args = call.args();
    if (args.size() < 2) {
      return ExitStates.failed(execution.state);
    }
    List<PartialString> words =
        args.size() > 2 ? args.subList(2, args.size()) : variables.positionals().values();
    PartialString optind = variables.value("OPTIND");
    Integer index = optind == null ? Integer.valueOf(1) : Ints.tryParse(optind.chars());
    if (index == null || index < 1 || !args.get(0).isKnown() || hasUnknownWord(words, index)) {
      Assignments.assignNamed(
          execution, args.get(1), PartialString.unknown(Hole.WORD, "an option that getopts reads"));
      Assignments.assign(
          execution, "OPTARG", PartialString.unknown("an option's value that getopts reads"));
      Assignments.assign(execution, "OPTIND", ArithmeticEvaluator.toText(null));
      return ExitStates.either(execution.state);
    }
    PartialString word = index <= words.size() ? words.get(index - 1) : PartialString.EMPTY;
    if (!word.startsWith("-") || word.is("-") || word.is("--")) {
      Assignments.assign(
          execution,
          "OPTIND",
          PartialString.of(Integer.toString(word.is("--") ? index + 1 : index)));
      Assignments.assignNamed(execution, args.get(1), PartialString.of("?"));
      return ExitStates.failed(execution.state);
    }
    Assignments.assignNamed(
        execution,
        args.get(1),
        PartialString.of(take(execution, args.get(0).chars(), words, index)));
    return ExitStates.ok(execution.state);
  }

  private static boolean hasUnknownWord(List<PartialString> words, int index) {
    return words.stream().anyMatch(PartialString::maySplit)
        || (index <= words.size() && !words.get(index - 1).isKnown());
  }

  private static int offset(ShellVariables variables, PartialString word, int index) {
    PartialString place = variables.readOwn(POSITION).scalar();
    String prefix = index + ":";
    Integer saved =
        place != null && place.startsWith(prefix)
            ? Ints.tryParse(place.chars().substring(prefix.length()))
            : null;
    return saved == null || saved >= word.length() ? 1 : saved;
  }

  /** Reads one option from the word at {@code index}, sets OPTARG and OPTIND, and returns it. */
  private static String take(
      ExecutionPath execution, String spec, List<PartialString> words, int index) {
    ShellVariables variables = execution.variables();
    PartialString word = words.get(index - 1);
    int offset = offset(variables, word, index);
    String letter = word.chars().substring(offset, offset + 1);
    PartialString rest = word.substring(offset + 1);
    boolean known = !letter.equals(":") && spec.contains(letter);
    boolean takesValue = known && spec.contains(letter + ":");
    boolean lacksValue = takesValue && rest.isEmpty() && index >= words.size();
    int next = takesValue && rest.isEmpty() && !lacksValue ? index + 2 : index + 1;
    boolean inCluster = !takesValue && !rest.isEmpty();
    Assignments.assign(
        execution, "OPTIND", PartialString.of(Integer.toString(inCluster ? index : next)));
    variables.updateOwn(
        POSITION,
        old ->
            inCluster
                ? VariableBinding.of(PartialString.of(index + ":" + (offset + 1)))
                : VariableBinding.UNSET);
    if (!known || lacksValue) {
      Assignments.assign(
          execution,
          "OPTARG",
          spec.startsWith(":") ? PartialString.of(letter) : PartialString.EMPTY);
      return lacksValue && spec.startsWith(":") ? ":" : "?";
    }
    Assignments.assign(
        execution,
        "OPTARG",
        !takesValue ? PartialString.EMPTY : rest.isEmpty() ? words.get(index) : rest);
    return letter;
  }
}
