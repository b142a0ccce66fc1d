package dev.hostgate.tool.code;

import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.SequenceValue;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The code's command line, and the options that it declares to argparse, click and their like. */
final class ScriptOptions {
  private static final Splitter SPELLINGS =
      Splitter.on(CharMatcher.anyOf(" ,|")).omitEmptyStrings();
  private static final Set<String> TAKING_VALUE = Set.of("store", "append", "extend");
  private static final int MAX_ARGUMENTS = 256;

  private final List<PartialString> args;
  private final FieldMap values = FieldMap.object();
  private final Set<String> switches = new HashSet<>();
  private int namesBefore = 2;
  private int operandsDeclared;
  private int subcommandPosition;
  private boolean shortHelp = true;

  /** Whether the declarations that follow belong to a subcommand that is not the one given. */
  private boolean otherSubcommand;

  ScriptOptions(List<PartialString> args) {
    this.args = args.subList(0, Math.min(args.size(), MAX_ARGUMENTS));
  }

  /** Says that no script's name stands before the arguments, as with {@code node -e}. */
  void omitScriptName() {
    namesBefore = 1;
  }

  /** Returns the interpreter, the script and the arguments, less the first {@code from}. */
  CodeValue commandLine(int from) {
    List<CodeValue> words = new ArrayList<>();
    for (int i = from; i < namesBefore; i++) {
      words.add(CodeValue.UNKNOWN);
    }
    args.forEach(arg -> words.add(CodeValues.string(arg.asOneWord())));
    return args.stream().allMatch(PartialString::isKnown)
        ? SequenceValue.ofCommandLine(words)
        : new SequenceValue(words);
  }

  /** Returns the declared options' values by name. */
  FieldMap values() {
    return values;
  }

  boolean has(String word) {
    return args.stream().anyMatch(arg -> arg.is(word));
  }

  boolean asksForHelp() {
    return has("--help") || (shortHelp && has("-h"));
  }

  /** Declares that the next operand picks a subcommand. */
  void declareSubcommands(CallArguments arguments) {
    subcommandPosition = operandsDeclared++;
    PartialString given = operand(subcommandPosition);
    String dest = CodeValues.known(arguments.select("dest"));
    if (dest != null && given != null && !otherSubcommand) {
      values.values.put(dest, CodeValues.string(given.asOneWord()));
    }
  }

  /** Starts a subcommand, to which the declarations up to the next one are taken to belong. */
  void startSubcommand(CallArguments arguments) {
    List<PartialString> names =
        CodeValues.texts(CodeValues.either(arguments.get(0), arguments.select("aliases")));
    otherSubcommand =
        args.stream().allMatch(PartialString::isKnown)
            && !names.isEmpty()
            && names.stream().allMatch(name -> name.isKnown() && !has(name.chars()));
    operandsDeclared = subcommandPosition + 1;
  }

  void setDefaults(CallArguments arguments) {
    if (!otherSubcommand) {
      arguments
          .named()
          .values
          .forEach((name, value) -> values.values.merge(name, value, CodeValues::either));
    }
  }

  void declare(CallRule rule, CallArguments arguments) {
    boolean oneString = rule.entry().get("spellingsInOne").isTrue();
    List<String> spellings = new ArrayList<>();
    for (CodeValue value : oneString ? List.of(arguments.get(0)) : arguments.positional()) {
      SPELLINGS.split(CodeValues.text(value).chars()).forEach(spellings::add);
    }
    shortHelp &= !spellings.contains("-h");
    if (spellings.isEmpty() || otherSubcommand) {
      return;
    }
    String written =
        spellings.stream()
            .filter(each -> each.startsWith("--"))
            .findFirst()
            .orElse(spellings.get(0));
    String name = CharMatcher.is('-').trimLeadingFrom(written);
    CodeValue action = arguments.select("action");
    boolean isSwitch =
        oneString
            ? spellings.stream().allMatch(each -> each.startsWith("-"))
            : (action != CodeValue.Constant.NULL
                    && !TAKING_VALUE.contains(CodeValues.text(action).chars()))
                || arguments.select("is_flag") != CodeValue.Constant.NULL;
    CodeValue value = CodeValue.UNKNOWN;
    if (isSwitch) {
      switches.addAll(spellings);
      boolean offByDefault =
          (action == CodeValue.Constant.NULL || CodeValues.text(action).is("store_true"))
              && !written.startsWith("--no-")
              && !CodeValues.mayBe(rule.value(arguments), true);
      value = offByDefault ? isGiven(spellings) : value;
    } else {
      PartialString given =
          written.startsWith("-") ? given(spellings) : operand(operandsDeclared++);
      value = given == null ? rule.value(arguments) : CodeValues.string(given.asOneWord());
      boolean single =
          arguments.select("nargs") == CodeValue.Constant.NULL && action == CodeValue.Constant.NULL;
      value = single ? value : asListToo(value);
    }
    String dest = CodeValues.known(arguments.select("dest"));
    values.values.put(dest == null ? name.replace('-', '_') : dest, value);
    values.values.putIfAbsent(CaseFormat.LOWER_HYPHEN.to(CaseFormat.LOWER_CAMEL, name), value);
  }

  /** A switch may also be abbreviated, or stand in a group of letters. */
  private CodeValue isGiven(List<String> spellings) {
    if (spellings.stream().anyMatch(this::has)) {
      return CodeValue.Constant.TRUE;
    }
    for (PartialString arg : args) {
      boolean abbreviates = spellings.stream().anyMatch(each -> each.startsWith(arg.chars()));
      boolean group = arg.length() > 2 && arg.startsWith("-") && !arg.startsWith("--");
      if (!arg.isKnown() || abbreviates || group) {
        return CodeValue.UNKNOWN;
      }
    }
    return CodeValue.Constant.FALSE;
  }

  private static CodeValue asListToo(CodeValue value) {
    return value instanceof CodeValue.Scalar
        ? CodeValues.either(value, SequenceValue.of(value))
        : value;
  }

  /** Returns the value of a Go flag, which is declared by its name and default. */
  CodeValue flag(CallArguments arguments) {
    String name = CodeValues.text(arguments.get(0)).chars();
    PartialString given = given(List.of("-" + name, "--" + name));
    return given == null ? arguments.get(1) : CodeValues.string(given.asOneWord());
  }

  private @Nullable PartialString given(List<String> spellings) {
    PartialString value = null;
    for (int i = 0; i < args.size(); i++) {
      PartialString arg = args.get(i);
      int equals = arg.indexOf('=');
      if (equals > 0 && spellings.contains(arg.chars().substring(0, equals))) {
        value = arg.substring(equals + 1);
      } else if (spellings.contains(arg.chars()) && i + 1 < args.size()) {
        value = args.get(i + 1);
      }
    }
    return value;
  }

  /** An option that is not a declared switch is taken to have a value. */
  private @Nullable PartialString operand(int position) {
    List<PartialString> operands = new ArrayList<>();
    boolean isValue = false;
    for (PartialString arg : args) {
      if (!isValue && !arg.startsWith("-")) {
        operands.add(arg);
      }
      isValue = arg.startsWith("-") && !arg.contains("=") && !switches.contains(arg.chars());
    }
    return position < operands.size() ? operands.get(position) : null;
  }
}
