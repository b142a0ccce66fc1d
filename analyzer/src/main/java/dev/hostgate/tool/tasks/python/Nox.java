package dev.hostgate.tool.tasks.python;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The command line of nox, and its choice of sessions. The noxfile is Python, and so opaque. */
public final class Nox extends TaskRunner {
  private static final OptionTable OPTIONS = ToolTables.options("tasks/nox", "common");

  @Override
  protected void follow(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help")) {
      return;
    }
    call.opaque();
    if (options.has("--list")) {
      return;
    }
    TaskBudget budget = new TaskBudget(call);
    FileRef file =
        call.file(
            Objects.requireNonNullElse(options.value("--noxfile"), PartialString.of("noxfile.py")));
    Noxfile noxfile = new Noxfile(TaskFiles.read(file), budget);
    List<PartialString> posargs = Objects.requireNonNullElse(options.afterDashes(), List.of());
    boolean reused =
        options.has("--no-install") && TaskFiles.folderOf(file).resolve(".nox").exists();
    NoxSession.Steps steps = new NoxSession.Steps(!reused, !options.has("--install-only"));
    Deque<Noxfile.Function> pending =
        new ArrayDeque<>(
            chosen(call, options, noxfile, new NoxArguments(noxfile.constants, posargs, budget)));
    Set<String> done = new HashSet<>();
    while (!pending.isEmpty()) {
      Noxfile.Function function = pending.remove();
      if (done.add(function.name())) {
        NoxArguments arguments =
            new NoxArguments(new HashMap<>(noxfile.constants), posargs, budget);
        NoxSession session =
            new NoxSession(
                call, file, noxfile, arguments, steps, installer(options, noxfile, function));
        session.follow(function);
        pending.addAll(named(noxfile, session.notified));
        pending.addAll(named(noxfile, listed(function, "requires", arguments)));
      }
    }
  }

  private static List<PartialString> installer(
      ParsedOptions options, Noxfile noxfile, Noxfile.Function function) {
    ScriptToken own = function.option("venv_backend");
    boolean uv =
        Objects.requireNonNullElse(options.value("-db"), PartialString.EMPTY).is("uv")
            || (own == null
                    ? noxfile.constants.getOrDefault("default_venv_backend", List.of())
                    : List.of(own))
                .stream().anyMatch(token -> token.text().equals("uv"));
    return uv
        ? PartialString.listOf("uv", "pip", "install")
        : PartialString.listOf("pip", "install");
  }

  private static List<Noxfile.Function> chosen(
      ToolCall call, ParsedOptions options, Noxfile noxfile, NoxArguments arguments) {
    List<Noxfile.Function> all =
        noxfile.functions.values().stream().filter(Noxfile.Function::isSession).toList();
    PartialString variable = call.firstEnv("NOXSESSION");
    List<ScriptToken> standard = noxfile.constants.get("sessions");
    if (options.has("-s")) {
      return named(noxfile, valuesAfter(options, "-s"));
    } else if (options.has("-t")) {
      List<PartialString> tags = valuesAfter(options, "-t");
      return all.stream()
          .filter(each -> listed(each, "tags", arguments).stream().anyMatch(tags::contains))
          .toList();
    } else if (options.has("-k")) {
      return all;
    } else if (variable != null || standard != null) {
      return named(
          noxfile,
          variable != null
              ? variable.split(',')
              : arguments.list(Objects.requireNonNull(standard)));
    }
    return all.stream()
        .filter(
            each ->
                each.option("default") == null
                    || !Objects.requireNonNull(each.option("default")).is("False"))
        .toList();
  }

  /** Such an option takes all the words up to the next one. */
  private static List<PartialString> valuesAfter(ParsedOptions options, String option) {
    List<PartialString> values = new ArrayList<>();
    boolean taking = false;
    int trailing =
        Objects.requireNonNullElse(options.afterDashes(), List.<PartialString>of()).size();
    for (ParsedOptions.Item item : options.items().subList(0, options.items().size() - trailing)) {
      taking = item.name().equals(option) || (taking && item.name().equals(ParsedOptions.OPERAND));
      if (taking && item.value() != null) {
        values.add(item.value());
      }
    }
    return values;
  }

  private static List<PartialString> listed(
      Noxfile.Function function, String keyword, NoxArguments arguments) {
    List<ScriptToken> tokens = function.decorators();
    for (int i = 0; i + 2 < tokens.size(); i++) {
      if (tokens.get(i).is(keyword) && tokens.get(i + 1).is("=")) {
        return arguments.list(tokens.subList(i + 2, tokens.size()));
      }
    }
    return List.of();
  }

  /** A name may have a version of Python or parameters behind it: {@code tests-3.12(db='pg')}. */
  private static List<Noxfile.Function> named(Noxfile noxfile, List<PartialString> names) {
    List<String> plain =
        ArgumentLists.commaSeparated(names).stream()
            .map(
                name ->
                    StringUtils.substringBefore(name.chars(), '(')
                        .replaceFirst("-(pypy)?\\d[\\d.]*+t?$", ""))
            .toList();
    return noxfile.functions.values().stream()
        .filter(each -> each.isSession() && plain.contains(each.sessionName()))
        .toList();
  }
}
