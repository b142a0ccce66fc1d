package dev.hostgate.program.interpreters;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.hostgate.data.Data;
import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.UnknownProgram;
import dev.hostgate.program.code.CodeReader;
import dev.hostgate.program.code.syntax.Language;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * An interpreter, described by its catalogue entry: its {@code language}, its {@code options}, and
 * options by role. These are {@code code} (the value is code), {@code codeOperand} (the first
 * operand is), {@code idle} (nothing runs), {@code idleAlone} (nothing runs unless a script is
 * named), {@code inPlace} (the operands are rewritten), {@code searchesPath} (the script is a
 * program in PATH), {@code packageScript} (the value names one), {@code preload} (it names a
 * module) and {@code envFile}. A {@code subcommands} word before the script is passed over. A
 * script that is named in {@code programs} goes to the model of that name.
 */
public final class Interpreter implements Model {
  private static final int MAX_OPTIONS = 32;

  private final Data entry;
  private final String language;
  private final OptionTable table;

  public Interpreter(Data entry) {
    this.entry = entry;
    this.language = Ascii.toUpperCase(entry.get("language").textOr(""));
    this.table = OptionTable.of(entry.get("options").textOr(""), Style.STOP_AT_OPERAND);
  }

  @Override
  public void analyse(Call call) {
    List<Text> args = call.args();
    boolean subcommand =
        args.size() > 1 && entry.get("subcommands").texts().contains(args.get(0).chars());
    Options options = parse(subcommand ? args.subList(1, args.size()) : args);
    List<Text> operands = options.operands();
    List<Text> code = values(options, "code");
    if (code.isEmpty() && isIdle(options)) {
      return;
    }
    if (has(options, "searchesPath") && !operands.isEmpty()) {
      call.launch(operands).exec();
      return;
    }
    if (code.isEmpty() && startsProgram(call, operands)) {
      List<Text> argv = new ArrayList<>(operands);
      argv.set(0, Text.of(call.file(operands.get(0)).name()));
      call.launch(argv).exec();
      return;
    }
    for (Text script : values(options, "packageScript")) {
      call.launch(List.of(Text.of("npm"), Text.of("run"), Text.of("--ignore-scripts"), script))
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
            ? Code.ofOperands(call, operands)
            : new Code(Text.join("\n", code), null, operands),
        options);
    UnknownProgram.reportArguments(call, operands);
    if (has(options, "inPlace")) {
      for (Text file :
          operands.subList(code.isEmpty() && !operands.isEmpty() ? 1 : 0, operands.size())) {
        call.file(file).write(Text.unknown("the output of " + call.program()));
      }
    }
  }

  private boolean isIdle(Options options) {
    return has(options, "idle") || (options.operands().isEmpty() && has(options, "idleAlone"));
  }

  private boolean startsProgram(Call call, List<Text> operands) {
    return !operands.isEmpty()
        && entry.get("programs").isPresent()
        && entry.get("programs").texts().contains(call.file(operands.get(0)).name());
  }

  /** An unknown option may have taken a value; inline code that follows that is not lost. */
  private Options parse(List<Text> args) {
    Options options = table.parse(args);
    Options later = options;
    while (later.isDoubtful()
        && !has(later, "code")
        && later.operands().size() > 1
        && args.size() - later.operands().size() < MAX_OPTIONS) {
      later = table.parse(later.operands().subList(1, later.operands().size()));
    }
    return has(later, "code") ? later : options;
  }

  private void read(Call call, Code code, Options options) {
    Language parsed = Enums.getIfPresent(Language.class, language).orNull();
    if (parsed == null) {
      UrlLiterals.report(call, code.inline(), LiteralSyntax.valueOf(language));
      return;
    }
    CodeReader reader = new CodeReader(call, parsed, code.args());
    values(options, "envFile").forEach(file -> reader.withVariables(call.file(file)));
    code.readWith(call, reader.preloading(values(options, "preload")));
  }

  private boolean has(Options options, String role) {
    return entry.get(role).texts().stream().anyMatch(options::has);
  }

  private List<Text> values(Options options, String role) {
    return new ArrayList<>(
        entry.get(role).texts().stream().flatMap(name -> options.values(name).stream()).toList());
  }
}
