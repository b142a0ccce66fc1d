package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.ShellQuoting;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a Compose file: each service's image, and the command that it runs there. */
final class ComposeFileReader {
  private static final Pattern ESCAPED_DOLLAR = Pattern.compile("\\$\\$");

  /**
   * Compose takes quotes off a command as a shell does, but expands nothing in it again. A line end
   * is a blank to it.
   */
  private static final Pattern EXPANDING =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\\\?\\n|\\\\[()]|[$()]");

  private ComposeFileReader() {}

  static void read(AutomationFile automation, DocumentNode top) {
    ComposeProject project = new ComposeProject(automation, top);
    automation.ownHosts().addAll(project.names());
    ComposeProject.references(top).forEach(path -> automation.include(path, FileKind.COMPOSE));
    for (DocumentNode service : top.get("services").entries().values()) {
      automation.addBlock(service.keyStart(), service.end());
      service(automation, service, project);
    }
  }

  private static void service(
      AutomationFile automation, DocumentNode service, ComposeProject project) {
    Snippet image = service.get("image").snippet();
    DocumentNode build = service.get("build");
    Snippet context = build.has("context") ? build.get("context").snippet() : build.snippet();
    if (context != null && context.chars().contains("://")) {
      automation.add(EmbeddedScript.fetch("the build", context.offset(0), expand(context)));
    } else if (context != null && context.chars().startsWith("git@")) {
      automation.add(
          EmbeddedScript.equivalent(
              "the build", context.offset(0), "git clone --", expand(context)));
    } else if (image != null
        && !project.builds(image.chars())
        && !service.textOf("pull_policy").equals("never")) {
      automation.add(EmbeddedScript.image("the service", expand(image)));
    }
    List<Snippet> words = new ArrayList<>(words(service.get("entrypoint")));
    words.addAll(words(service.get("command")));
    if (words.isEmpty()) {
      return;
    }
    StringBuilder run = new StringBuilder("docker run --pull=never");
    Interpolation.variables(service.get("environment"), ComposeFileReader::expand)
        .forEach(
            (name, value) -> run.append(" -e ").append(ShellQuoting.quote(name + "=" + value)));
    for (Snippet volume : service.get("volumes").snippets()) {
      run.append(" -v ").append(ShellQuoting.quote(expand(volume).chars()));
    }
    if (service.has("working_dir")) {
      run.append(" -w ").append(ShellQuoting.quote(service.textOf("working_dir")));
    }
    int start = words.get(0).offset(0);
    words.add(0, Snippet.at(run + " image", start));
    List<EmbeddedScript> job = new ArrayList<>(SystemMirrors.of(service.textOf("image"), start));
    job.add(EmbeddedScript.isolated(ShellTexts.cd(automation.folder()), Snippet.join(" ", words)));
    automation.add(job);
  }

  /**
   * Returns shell text for a list of words, or for a string that Compose splits as a shell does.
   */
  private static List<Snippet> words(DocumentNode command) {
    return command.snippet() != null
        ? List.of(expand(command.snippet()).strip().replace(EXPANDING, ComposeFileReader::escape))
        : command.snippets().stream().map(word -> expand(word).quoted()).toList();
  }

  private static String escape(MatchResult part) {
    String text = part.group();
    return switch (text) {
      case "\n", "\\\n" -> " ";
      case "(", ")" -> "\\" + text;
      default -> text.startsWith("'") ? text : text.replace("$", "\\$");
    };
  }

  private static Snippet expand(Snippet text) {
    return Interpolation.expand(text.replace(ESCAPED_DOLLAR, dollars -> "\\$"), Map.of());
  }
}
