package dev.hostgate.program.tasks.python;

import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Token;
import dev.hostgate.program.tasks.Allowance;
import dev.hostgate.program.tasks.TaskFiles;
import dev.hostgate.program.tasks.TaskRunner;
import dev.hostgate.text.Text;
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
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -h|--help|--version -l|--list|--list-sessions -f|--noxfile= -s|-e|--session|--sessions=
          -t|--tags= -k|--keywords= -p|--python|--pythons|-P|--force-python|--force-pythons=
          --default-venv-backend|-db|--force-venv-backend|-fb= --envdir= --report= --reuse-venv=
          --install-only --no-install|-R
          """,
          OptionTable.Style.WHOLE_NAMES);

  @Override
  protected void follow(Call call) {
    Options options = OPTIONS.parse(call.args());
    if (options.has("--help")) {
      return;
    }
    call.opaque();
    if (options.has("--list")) {
      return;
    }
    Allowance allowance = new Allowance(call);
    FileRef file =
        call.file(Objects.requireNonNullElse(options.value("--noxfile"), Text.of("noxfile.py")));
    Noxfile noxfile = new Noxfile(TaskFiles.read(file), allowance);
    List<Text> posargs = Objects.requireNonNullElse(options.afterDashes(), List.of());
    boolean reused =
        options.has("--no-install") && TaskFiles.folderOf(file).resolve(".nox").exists();
    NoxSession.Steps steps = new NoxSession.Steps(!reused, !options.has("--install-only"));
    Deque<Noxfile.Function> pending =
        new ArrayDeque<>(
            chosen(
                call, options, noxfile, new NoxArguments(noxfile.constants, posargs, allowance)));
    Set<String> done = new HashSet<>();
    while (!pending.isEmpty()) {
      Noxfile.Function function = pending.remove();
      if (done.add(function.name())) {
        NoxArguments arguments =
            new NoxArguments(new HashMap<>(noxfile.constants), posargs, allowance);
        NoxSession session =
            new NoxSession(
                call, file, noxfile, arguments, steps, installer(options, noxfile, function));
        session.follow(function);
        pending.addAll(named(noxfile, session.notified));
        pending.addAll(named(noxfile, listed(function, "requires", arguments)));
      }
    }
  }

  private static List<Text> installer(Options options, Noxfile noxfile, Noxfile.Function function) {
    Token own = function.option("venv_backend");
    boolean uv =
        Objects.requireNonNullElse(options.value("-db"), Text.EMPTY).is("uv")
            || (own == null
                    ? noxfile.constants.getOrDefault("default_venv_backend", List.of())
                    : List.of(own))
                .stream().anyMatch(token -> token.text().equals("uv"));
    return uv ? Text.listOf("uv", "pip", "install") : Text.listOf("pip", "install");
  }

  private static List<Noxfile.Function> chosen(
      Call call, Options options, Noxfile noxfile, NoxArguments arguments) {
    List<Noxfile.Function> all =
        noxfile.functions.values().stream().filter(Noxfile.Function::isSession).toList();
    Text variable = call.firstEnv("NOXSESSION");
    List<Token> standard = noxfile.constants.get("sessions");
    if (options.has("-s")) {
      return named(noxfile, valuesAfter(options, "-s"));
    } else if (options.has("-t")) {
      List<Text> tags = valuesAfter(options, "-t");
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
  private static List<Text> valuesAfter(Options options, String option) {
    List<Text> values = new ArrayList<>();
    boolean taking = false;
    int trailing = Objects.requireNonNullElse(options.afterDashes(), List.<Text>of()).size();
    for (Options.Item item : options.items().subList(0, options.items().size() - trailing)) {
      taking = item.name().equals(option) || (taking && item.name().equals(Options.OPERAND));
      if (taking && item.value() != null) {
        values.add(item.value());
      }
    }
    return values;
  }

  private static List<Text> listed(
      Noxfile.Function function, String keyword, NoxArguments arguments) {
    List<Token> tokens = function.decorators();
    for (int i = 0; i + 2 < tokens.size(); i++) {
      if (tokens.get(i).is(keyword) && tokens.get(i + 1).is("=")) {
        return arguments.list(tokens.subList(i + 2, tokens.size()));
      }
    }
    return List.of();
  }

  /** A name may have a version of Python or parameters behind it: {@code tests-3.12(db='pg')}. */
  private static List<Noxfile.Function> named(Noxfile noxfile, List<Text> names) {
    List<String> plain =
        Arguments.commaSeparated(names).stream()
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
