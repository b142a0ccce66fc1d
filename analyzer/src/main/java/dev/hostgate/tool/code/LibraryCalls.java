package dev.hostgate.tool.code;

import static dev.hostgate.tool.code.value.CodeValue.Constant.NULL;
import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CallPlace;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.EvaluationEndedException;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.FormatStrings;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.tool.code.value.PathValues;
import dev.hostgate.tool.code.value.SequenceValue;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Carries out the {@link CallRule} of a function whose code is not read. */
final class LibraryCalls {
  private static final int MAX_RANGE = 16;

  private final EvaluationContext execution;

  LibraryCalls(EvaluationContext execution) {
    this.execution = execution;
  }

  /** Returns what a name of the table stands for, before it is called. */
  CodeValue named(String name, @Nullable CodeValue baseUrl) {
    CallRule rule = execution.table.rule(name);
    if (rule == null) {
      return baseUrl == null && name.equals(UNKNOWN.name())
          ? UNKNOWN
          : new CodeValue.Library(name, baseUrl);
    }
    return switch (rule.action()) {
      case ENVIRONMENT -> execution.environment.variables();
      case ARGUMENTS -> execution.options.commandLine(rule.from());
      case TEXT -> CodeValues.string(rule.entry().get("text").textOr(""));
      case MAIN_MODULE -> execution.modules.mainModule();
      default -> new CodeValue.Library(name, baseUrl);
    };
  }

  /** Returns a module of the table. One such as {@code dotenv/config} acts when it is loaded. */
  CodeValue imported(String name, LexicalScope scope) {
    CallRule rule = execution.table.rule(name);
    return rule != null && rule.entry().get("onImport").isTrue()
        ? call(new CodeValue.Library(name, null), CallArguments.of(), new CallPlace(scope, 0))
        : named(execution.table.global(name), null);
  }

  /** Returns the object that a library's class makes, for a class of the code that extends it. */
  CodeValue instanceOf(CodeValue.Library type) {
    CallRule rule = execution.table.rule(type.name());
    return rule == null
        ? type
        : new CodeValue.Library(rule.entry().get("returns").textOr(type.name()), null);
  }

  CodeValue call(CodeValue.Library callee, CallArguments arguments, CallPlace site) {
    CallRule rule = execution.table.rule(callee.name());
    if (rule == null) {
      execution.calls.runCallbacks(arguments, UNKNOWN, site);
      return UNKNOWN;
    }
    CodeValue result = apply(rule, callee, arguments, site);
    execution.budget.spendOn(result == null ? UNKNOWN : result);
    if (result == null) {
      result = created(rule, callee, arguments);
      execution.calls.runCallbacks(arguments, result, site);
    }
    return result;
  }

  private static CodeValue created(
      CallRule rule, CodeValue.Library callee, CallArguments arguments) {
    String name = rule.entry().get("returns").text();
    CodeValue baseUrl = rule.select("baseUrl", arguments);
    return name == null
        ? UNKNOWN
        : new CodeValue.Library(
            name,
            baseUrl == NULL
                ? callee.baseUrl()
                : CodeValues.map(baseUrl, option -> CodeValues.string(CodeValues.text(option))));
  }

  /** Returns the call's value, or null if it is whatever the rule {@code returns}. */
  private @Nullable CodeValue apply(
      CallRule rule, CodeValue.Library callee, CallArguments arguments, CallPlace site) {
    switch (rule.action()) {
      case CONTACT -> execution.network.contact(rule, callee, arguments, site);
      case MOCK -> execution.network.mock();
      case RUN, SHELL -> execution.subprocesses.add(rule, arguments, site.describe(callee.name()));
      case LOAD_DOTENV -> loadDotenv(rule, arguments, site);
      case SET_VARIABLE ->
          execution.members.call(execution.environment.variables(), "set", arguments, site);
      case OPTION -> execution.options.declare(rule, arguments);
      case SUBCOMMANDS -> execution.options.declareSubcommands(arguments);
      case SUBCOMMAND -> execution.options.startSubcommand(arguments);
      case ADD_SEARCH_PATH ->
          CodeValues.texts(rule.value(arguments)).forEach(execution.modules::addSearchPath);
      default -> {
        return compute(rule, callee, arguments, site);
      }
    }
    return null;
  }

  private @Nullable CodeValue compute(
      CallRule rule, CodeValue.Library callee, CallArguments arguments, CallPlace site) {
    CodeValue first = arguments.get(0);
    CollectionMethods collections = execution.members.collections;
    return switch (rule.action()) {
      case PASS -> rule.value(arguments);
      case METHOD -> {
        String own = StringUtils.substringAfterLast(callee.name(), '.');
        String method = rule.entry().get("method").textOr(own);
        yield execution.members.call(first, method, CallArguments.of(arguments.from(1)), site);
      }
      case NUMBER -> CodeValues.map(first, LibraryCalls::number);
      case FORMAT ->
          CodeValues.map(
              first,
              format ->
                  FormatStrings.percent(
                      CodeValues.text(format), CallArguments.of(arguments.from(1))));
      case JOIN_PATH -> PathValues.join(arguments.positional());
      case PARENT -> PathValues.parent(first);
      case RESOLVE_URL ->
          PathValues.resolve(rule.select("baseUrl", arguments), rule.value(arguments));
      case JOIN_HOST_PORT ->
          CodeValues.concat(CodeValues.concat(first, CodeValues.string(":")), arguments.get(1));
      case MAP -> collections.update(FieldMap.map(), arguments);
      case MERGE ->
          first instanceof FieldMap map
              ? collections.update(map, CallArguments.of(arguments.from(1)))
              : UNKNOWN;
      case LIST -> new SequenceValue(first == NULL ? List.of() : execution.evaluator.rounds(first));
      case RANGE -> range(arguments);
      case ENUMERATE -> CollectionMethods.numbered(execution.evaluator.rounds(first));
      case CALL_EACH ->
          execution.members.call(
              new SequenceValue(execution.evaluator.rounds(arguments.get(1))),
              "map",
              CallArguments.of(first),
              site);
      case CALL_WITH -> callWith(rule, arguments, site);
      case GET_VARIABLE -> collections.lookUp(execution.environment.variables(), arguments, site);
      case OPEN_FILE -> CodeValues.map(first, this::open);
      case FILE_EXISTS -> CodeValues.map(first, execution.files::exists);
      case PARSE -> CodeValues.map(first, text -> parse(text, rule));
      case OPTION_DEFAULTS -> {
        execution.options.setDefaults(arguments);
        yield NULL;
      }
      case FLAG -> execution.options.flag(arguments);
      case PARSED_OPTIONS -> {
        if (execution.options.asksForHelp()) {
          throw new EvaluationEndedException();
        }
        yield execution.options.values();
      }
      case REQUIRE -> require(rule, first, site);
      case WORKING_FOLDER -> CodeValues.string(execution.call.cwd().path());
      default -> null;
    };
  }

  private static CodeValue number(CodeValue value) {
    return value instanceof CodeValue.Scalar scalar
        ? new CodeValue.Scalar(scalar.text(), true)
        : value;
  }

  private static CodeValue range(CallArguments arguments) {
    int count = arguments.positional().size();
    Integer start = count == 2 ? CodeValues.integer(arguments.get(0)) : Integer.valueOf(0);
    Integer end = count == 1 || count == 2 ? CodeValues.integer(arguments.get(count - 1)) : null;
    return start == null || end == null || (long) end - start > MAX_RANGE
        ? UNKNOWN
        : new SequenceValue(IntStream.range(start, end).mapToObj(CodeValues::number).toList());
  }

  private CodeValue callWith(CallRule rule, CallArguments arguments, CallPlace site) {
    CallArguments given = new CallArguments(new ArrayList<>(), FieldMap.object());
    if (rule.entry().get("arguments").isPresent()) {
      given.spread(rule.select("arguments", arguments), false);
      given.spread(arguments.select("kwargs"), true);
    } else {
      given.positional().addAll(arguments.from(rule.from()));
      given.spread(arguments.named(), true);
    }
    CodeValue function = rule.value(arguments);
    CodeValue result = execution.calls.invoke(function, given, site);
    return rule.entry().get("givesFunction").isTrue() ? function : result;
  }

  private CodeValue open(CodeValue path) {
    return path instanceof CodeValue.Scalar scalar
        ? new CodeValue.FileText(execution.call.file(scalar.text()))
        : UNKNOWN;
  }

  private CodeValue parse(CodeValue source, CallRule rule) {
    CodeValue value = rule.entry().get("opens").isTrue() ? open(source) : source;
    PartialString text = CodeValues.text(execution.files.force(value));
    execution.budget.spendOn(CodeValues.string(text));
    DocumentNode data =
        SourceFiles.parse(text, DocumentFormat.valueOf(rule.entry().get("format").textOr("")));
    return data.isPresent() ? CodeValues.of(data, execution.budget) : UNKNOWN;
  }

  private CodeValue require(CallRule rule, CodeValue name, CallPlace site) {
    String module = CodeValues.known(name);
    return module == null
        ? UNKNOWN
        : execution.modules.load(
            rule.entry().get("prefix").textOr("") + module, null, site.scope());
  }

  private void loadDotenv(CallRule rule, CallArguments arguments, CallPlace site) {
    List<FileRef> files = new ArrayList<>();
    CodeValues.texts(rule.select("value", arguments))
        .forEach(path -> files.add(execution.call.file(path)));
    FileRef script = site.scope().file();
    if (files.isEmpty() && script != null && rule.entry().get("searches").isTrue()) {
      FileRef nearest = script.resolve("..").findUpward(".env");
      files.add(nearest == null ? execution.call.file(".env") : nearest);
    } else if (files.isEmpty()) {
      files.add(execution.call.file(".env"));
    }
    boolean overrides = rule.select("override", arguments) == CodeValue.Constant.TRUE;
    files.forEach(file -> execution.environment.load(file, overrides));
  }
}
