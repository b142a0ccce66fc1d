package dev.hostgate.lint.read;

import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.PositionedNode;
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

  static void read(AutomationFile document, PositionedNode top) {
    ComposeProject project = new ComposeProject(document, top);
    document.ownHosts().addAll(project.names());
    ComposeProject.references(top).forEach(path -> document.bringIn(path, FileKind.COMPOSE));
    for (PositionedNode service : top.get("services").entries.values()) {
      document.block(service.head, service.end);
      service(document, service, project);
    }
  }

  private static void service(
      AutomationFile document, PositionedNode service, ComposeProject project) {
    Snippet image = service.get("image").text;
    PositionedNode build = service.get("build");
    Snippet context = build.has("context") ? build.get("context").text : build.text;
    if (context != null && context.chars().contains("://")) {
      document.add(EmbeddedScript.fetch("the build", context.offset(0), expand(context)));
    } else if (context != null && context.chars().startsWith("git@")) {
      document.add(
          EmbeddedScript.standIn("the build", context.offset(0), "git clone --", expand(context)));
    } else if (image != null
        && !project.builds(image.chars())
        && !service.get("pull_policy").string().equals("never")) {
      document.add(EmbeddedScript.image("the service", expand(image)));
    }
    List<Snippet> words = new ArrayList<>(words(service.get("entrypoint")));
    words.addAll(words(service.get("command")));
    if (words.isEmpty()) {
      return;
    }
    StringBuilder run = new StringBuilder("docker run --pull=never");
    service
        .get("environment")
        .variables(ComposeFileReader::expand)
        .forEach(
            (name, value) -> run.append(" -e ").append(ShellQuoting.quote(name + "=" + value)));
    for (Snippet volume : service.get("volumes").texts()) {
      run.append(" -v ").append(ShellQuoting.quote(expand(volume).chars()));
    }
    if (service.has("working_dir")) {
      run.append(" -w ").append(ShellQuoting.quote(service.get("working_dir").string()));
    }
    int start = words.get(0).offset(0);
    words.add(0, Snippet.at(run + " image", start));
    List<EmbeddedScript> job =
        new ArrayList<>(SystemMirrors.of(service.get("image").string(), start));
    job.add(EmbeddedScript.isolated(ShellTexts.cd(document.folder()), Snippet.join(" ", words)));
    document.add(job);
  }

  /**
   * Returns shell text for a list of words, or for a string that Compose splits as a shell does.
   */
  private static List<Snippet> words(PositionedNode command) {
    return command.text != null
        ? List.of(expand(command.text).strip().replace(EXPANDING, ComposeFileReader::escape))
        : command.texts().stream().map(word -> expand(word).quoted()).toList();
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
