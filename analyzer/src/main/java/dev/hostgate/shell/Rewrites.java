package dev.hostgate.shell;

import dev.hostgate.program.Rewrite;
import dev.hostgate.shell.state.Content;
import dev.hostgate.shell.state.Table;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Works out what the {@link Rewrite rewrites} of a command do to a path, each question once. */
final class Rewrites {
  private static final int STEPS_PER_QUESTION = 8;

  private final Run run;
  private final Map<Rewrite, Function<String, Rewrite.Change>> opened = new HashMap<>();
  private final Map<List<Object>, Rewrite.Change> answers = new HashMap<>();

  Rewrites(Run run) {
    this.run = run;
  }

  /** Returns what the rewrites of all folders above a path may have done to it. */
  Rewrite.Change at(Table<Rewrite> rewrites, String path) {
    Rewrite.Change all = Rewrite.Change.NONE;
    for (String folder : rewrites.names()) {
      for (Rewrite rewrite : Objects.requireNonNull(rewrites.get(folder)).values()) {
        all = all.or(at(folder, rewrite, path));
      }
    }
    return all;
  }

  /** Both a symbolic link and the file that it leads to may be replaced. */
  Rewrite.Change at(String folder, Rewrite rewrite, String path) {
    String real = run.disk.canonical(path);
    Rewrite.Change change = ask(folder, rewrite, real);
    return real.equals(path) ? change : change.or(ask(folder, rewrite, path));
  }

  private Rewrite.Change ask(String folder, Rewrite rewrite, String path) {
    if (!folder.equals("/") && !Disk.isWithin(path, folder)) {
      return Rewrite.Change.NONE;
    }
    run.budget.characters(path.length());
    return answers.computeIfAbsent(
        List.of(folder, rewrite, path),
        question -> {
          run.budget.steps(STEPS_PER_QUESTION);
          Rewrite.Change change =
              opened
                  .computeIfAbsent(rewrite, each -> each.open(run.workspace))
                  .apply(StringUtils.stripStart(path.substring(folder.length()), "/"));
          change.texts().forEach(text -> run.budget.characters(text.length()));
          return change;
        });
  }

  /** Returns the contents that a change adds. */
  static List<Content> contents(Rewrite.Change change) {
    List<Content> contents = new ArrayList<>();
    change.texts().forEach(text -> contents.add(new Content.Literal(Text.of(text))));
    if (change.mayBeRemoved()) {
      contents.add(new Content.Missing());
    }
    return contents;
  }
}
