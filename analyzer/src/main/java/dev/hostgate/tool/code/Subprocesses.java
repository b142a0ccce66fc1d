package dev.hostgate.tool.code;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.SequenceValue;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Collects the programs that the code starts, and hands them to the shell's analysis. A command
 * with unknown parts is handed over only if it spells out a URL's host; the others stay opaque.
 */
final class Subprocesses {
  private static final int MAX_COMMANDS = 32;
  private static final int MAX_VARIANTS = 8;
  private static final int MAX_WORDS = 256;
  private static final Pattern URL_WITH_HOST =
      Pattern.compile("://[\\w.:@-]++(?:[/?\"'\\s]|$)|\\w@[\\w.-]++:");
  private static final Pattern HOLE_STARTING_WORD =
      Pattern.compile("(^|\\s)(?=" + Hole.ANY.mark() + ")");

  private record Command(
      List<PartialString> words,
      @Nullable PartialString folder,
      Map<String, PartialString> variables) {}

  private final ToolCall call;
  private final ScriptEnvironment environment;
  private final Map<Command, String> commands = new LinkedHashMap<>();

  Subprocesses(ToolCall call, ScriptEnvironment environment) {
    this.call = call;
    this.environment = environment;
  }

  void add(CallRule rule, CallArguments arguments, String via) {
    CodeValue folder = rule.select("cwd", arguments);
    List<CodeValue> given =
        rule.action() == CallRule.Action.SHELL || rule.entry().get("value").isPresent()
            ? List.of(rule.value(arguments))
            : arguments.from(rule.from());
    for (List<PartialString> words :
        commands.size() < MAX_COMMANDS ? variants(given) : List.<List<PartialString>>of()) {
      PartialString line = PartialString.join(" ", words);
      boolean known =
          line.isKnown() && (folder == CodeValue.Constant.NULL || CodeValues.known(folder) != null);
      if (!words.isEmpty() && (known || URL_WITH_HOST.matcher(line.chars()).find())) {
        commands.putIfAbsent(
            new Command(
                words.stream().map(Subprocesses::withHolesAsPaths).toList(),
                CodeValues.known(folder) == null ? null : CodeValues.text(folder),
                variables(rule.select("env", arguments))),
            via);
      }
    }
  }

  /** A computed word is taken for a file's name, so that it is not feared to be an option. */
  private static PartialString withHolesAsPaths(PartialString word) {
    return word.isKnown()
        ? word
        : word.derive(HOLE_STARTING_WORD.matcher(word.chars()).replaceAll("$1./"));
  }

  private static List<List<PartialString>> variants(List<CodeValue> given) {
    List<List<PartialString>> lines = List.of(List.of());
    for (CodeValue argument : given) {
      List<List<PartialString>> longer = new ArrayList<>();
      for (CodeValue option : CodeValues.options(argument)) {
        List<List<PartialString>> endings =
            option instanceof SequenceValue list ? wordsOf(list) : List.of(wordOf(option));
        lines.forEach(line -> endings.forEach(ending -> longer.add(joined(line, ending))));
      }
      lines = longer.subList(0, Math.min(longer.size(), MAX_VARIANTS));
    }
    return lines;
  }

  private static List<List<PartialString>> wordsOf(SequenceValue list) {
    return variants(
        list.items().stream()
            .limit(MAX_WORDS)
            .map(item -> CodeValues.map(item, each -> CodeValues.string(CodeValues.text(each))))
            .toList());
  }

  /** Options, callbacks and absent arguments are no words. */
  private static List<PartialString> wordOf(CodeValue value) {
    return value instanceof CodeValue.Scalar || value instanceof CodeValue.Library
        ? List.of(CodeValues.text(value))
        : List.of();
  }

  private static List<PartialString> joined(List<PartialString> start, List<PartialString> end) {
    List<PartialString> words = new ArrayList<>(start);
    words.addAll(end);
    return words;
  }

  private Map<String, PartialString> variables(CodeValue given) {
    Map<String, PartialString> variables = new HashMap<>();
    for (CodeValue source : List.of(environment.variables(), given)) {
      if (source instanceof FieldMap fields) {
        fields.values.forEach(
            (name, value) -> {
              if (CodeValues.known(value) != null) {
                variables.put(name, CodeValues.text(value));
              }
            });
      }
    }
    return variables;
  }

  void launchAll() {
    commands.forEach(
        (command, via) -> {
          List<PartialString> words = command.words();
          ChildLaunch launch = words.size() == 1 ? call.shell(words.get(0)) : call.launch(words);
          command.variables().forEach(launch::env);
          if (command.folder() != null) {
            launch.in(call.file(command.folder()));
          }
          launch.stdin(PartialString.EMPTY).via(via).run();
        });
  }
}
