package dev.hostgate.lint.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.tool.tasks.make.MakeContext;
import dev.hostgate.tool.tasks.make.MakeSyntax;
import dev.hostgate.tool.tasks.make.Makefile;
import dev.hostgate.tool.tasks.make.RecipeLine;
import dev.hostgate.value.Snippet;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects every recipe of a Makefile, and its calls of {@code $(shell …)}. */
final class MakeRecipes implements MakeContext {
  private static final Pattern SHELL_CALL = Pattern.compile("\\$[({]shell\\s++");
  private static final Pattern SHELL_ASSIGNMENT = Pattern.compile("[^:=!$]++!=\\s*+");
  private static final Pattern PREFIXES = Pattern.compile("(?<![^\\n])(?<!\\\\\\n)[\\s@+-]++");

  private final AutomationFile automation;
  private final Makefile makefile = new Makefile(this);
  private final Set<String> included = new HashSet<>();
  private boolean cutShort;

  MakeRecipes(AutomationFile automation) {
    this.automation = automation;
  }

  void read() throws MalformedFileException {
    makefile.preset("CURDIR", automation.folder());
    makefile.preset("PWD", automation.folder());
    makefile.preset("HOME", "$HOME");
    makefile.read(new Source(automation.path(), automation.text()));
    String setup = ShellTexts.cd(automation.folder()) + ShellTexts.exports(environment());
    // An eval in a recipe may add to the list.
    for (int i = 0; i < makefile.recipes().size(); i++) {
      List<EmbeddedScript> job = new ArrayList<>();
      for (Snippet line : ownLines(makefile.recipes().get(i))) {
        for (Snippet code : makefile.expand(line)) {
          job.add(EmbeddedScript.isolated(setup, code.replace(PREFIXES, prefixes -> "")));
        }
      }
      automation.add(job);
    }
    if (cutShort) {
      throw new MalformedFileException("gives more text to eval than can be analysed");
    }
  }

  /** An included file gives only its variables here, since its offsets are not in this file. */
  private List<Snippet> ownLines(List<RecipeLine> recipe) {
    List<Snippet> lines =
        recipe.stream()
            .filter(line -> line.file().equals(automation.path()))
            .map(RecipeLine::code)
            .toList();
    return makefile.isOneShell() && !lines.isEmpty() ? List.of(Snippet.join("\n", lines)) : lines;
  }

  private Map<String, String> environment() {
    Map<String, String> environment = new LinkedHashMap<>();
    makefile
        .exports()
        .forEach(
            (name, values) -> {
              String value = values.isEmpty() ? ShellTexts.HOLE : values.get(0);
              if (!name.equals("PATH") && !name.equals("HOME") && !value.equals(ShellTexts.HOLE)) {
                environment.put(
                    name, values.size() > 1 || value.contains("$(") ? ShellTexts.HOLE : value);
              }
            });
    return environment;
  }

  @Override
  public void statement(Snippet line, String file) {
    if (!file.equals(automation.path())) {
      return;
    }
    Matcher call = SHELL_CALL.matcher(line.chars());
    for (int from = 0; from < line.length() && call.find(from); ) {
      from = MakeSyntax.closing(line.chars(), call.start() + 1);
      runNow(line.slice(call.end(), from));
    }
    Matcher assignment = SHELL_ASSIGNMENT.matcher(line.chars());
    if (assignment.lookingAt()) {
      runNow(line.from(assignment.end()));
    }
  }

  private void runNow(Snippet command) {
    for (Snippet code : makefile.expand(command)) {
      automation.add(EmbeddedScript.isolated(ShellTexts.cd(automation.folder()), code));
    }
  }

  /** The command stands in the recipe as a substitution, so that its output is followed. */
  @Override
  public List<Snippet> shell(Snippet command) {
    return List.of(new Snippet.Builder(command.offset(0)).add("$( ").add(command).add(")").build());
  }

  @Override
  public List<Source> include(String name) {
    String path = name.startsWith("/") ? name : automation.folder() + "/" + name;
    if (!included.add(path) || automation.workspace().kind(path) != Workspace.Kind.FILE) {
      return List.of();
    }
    automation.include(path.substring(AutomationFile.ROOT.length()), FileKind.MAKEFILE);
    try {
      return List.of(new Source(path, new String(automation.workspace().read(path), UTF_8)));
    } catch (IOException unreadable) {
      // It is reported when it is linted in its own turn.
      return List.of();
    }
  }

  @Override
  public boolean isOneRun() {
    return false;
  }

  @Override
  public @Nullable String environment(String name) {
    return null;
  }

  @Override
  public String fileFunction(String function, List<String> arguments) {
    return ShellTexts.HOLE;
  }

  @Override
  public void unreadable() {
    cutShort = true;
  }
}
