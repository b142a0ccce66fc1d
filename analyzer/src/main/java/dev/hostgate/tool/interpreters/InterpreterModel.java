package dev.hostgate.tool.interpreters;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.code.CodeReader;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/**
 * An interpreter, which runs code from an option, a script or standard input. The catalogue's
 * schema describes the keys of its entry.
 */
public final class InterpreterModel implements ToolModel {
  private static final int MAX_OPTIONS = 32;

  private final DocumentNode entry;
  private final String language;
  private final OptionTable table;

  public InterpreterModel(DocumentNode entry) {
    this.entry = entry;
    this.language = Ascii.toUpperCase(entry.get("language").textOr(""));
    this.table = OptionTable.of("", Style.STOP_AT_OPERAND).with(entry);
  }

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    boolean subcommand =
        args.size() > 1 && entry.get("subcommands").texts().contains(args.get(0).chars());
    ParsedOptions options = parse(subcommand ? args.subList(1, args.size()) : args);
    List<PartialString> operands = options.operands();
    List<PartialString> code = values(options, "code");
    if (code.isEmpty() && isIdle(options)) {
      return;
    }
    if (has(options, "searchesPath") && !operands.isEmpty()) {
      call.launch(operands).exec();
      return;
    }
    if (code.isEmpty() && startsProgram(call, operands)) {
      List<PartialString> argv = new ArrayList<>(operands);
      argv.set(0, PartialString.of(call.file(operands.get(0)).name()));
      call.launch(argv).exec();
      return;
    }
    for (PartialString script : values(options, "packageScript")) {
      call.launch(
              List.of(
                  PartialString.of("npm"),
                  PartialString.of("run"),
                  PartialString.of("--ignore-scripts"),
                  script))
          .run();
    }
    if (has(options, "packageScript")) {
      return;
    }
    if (code.isEmpty() && has(options, "codeOperand") && !operands.isEmpty()) {
      code.add(operands.get(0));
      operands = operands.subList(1, operands.size());
    }
    read(
        call,
        code.isEmpty()
            ? InterpreterInput.ofOperands(call, operands)
            : new InterpreterInput(PartialString.join("\n", code), null, operands),
        options);
    UnknownProgram.reportArguments(call, operands);
    if (has(options, "inPlace")) {
      for (PartialString file :
          operands.subList(code.isEmpty() && !operands.isEmpty() ? 1 : 0, operands.size())) {
        call.file(file).write(PartialString.unknown("the output of " + call.program()));
      }
    }
  }

  private boolean isIdle(ParsedOptions options) {
    return has(options, "idle") || (options.operands().isEmpty() && has(options, "idleAlone"));
  }

  private boolean startsProgram(ToolCall call, List<PartialString> operands) {
    return !operands.isEmpty()
        && entry.get("programs").isPresent()
        && entry.get("programs").texts().contains(call.file(operands.get(0)).name());
  }

  /** An unknown option may have taken a value; inline code that follows that is not lost. */
  private ParsedOptions parse(List<PartialString> args) {
    ParsedOptions options = table.parse(args);
    ParsedOptions later = options;
    while (later.isDoubtful()
        && !has(later, "code")
        && later.operands().size() > 1
        && args.size() - later.operands().size() < MAX_OPTIONS) {
      later = table.parse(later.operands().subList(1, later.operands().size()));
    }
    return has(later, "code") ? later : options;
  }

  private void read(ToolCall call, InterpreterInput code, ParsedOptions options) {
    CodeLanguage parsed = Enums.getIfPresent(CodeLanguage.class, language).orNull();
    if (parsed == null) {
      UrlLiterals.report(call, code.inline(), LiteralSyntax.valueOf(language));
      return;
    }
    CodeReader reader = new CodeReader(call, parsed, code.args());
    values(options, "envFile").forEach(file -> reader.withVariables(call.file(file)));
    code.readWith(call, reader.preloading(values(options, "preload")));
  }

  private boolean has(ParsedOptions options, String role) {
    return entry.get(role).texts().stream().anyMatch(options::has);
  }

  private List<PartialString> values(ParsedOptions options, String role) {
    return new ArrayList<>(
        entry.get(role).texts().stream().flatMap(name -> options.values(name).stream()).toList());
  }
}
