package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads a Google Cloud Build file, each step of which runs a program from an image. */
final class CloudBuildReader {
  private static final Pattern SUBSTITUTION =
      Pattern.compile("\\$\\$|\\$(?:([A-Z_][A-Z\\d_]*+)|\\{([A-Z_][A-Z\\d_]*+)})");
  private static final Pattern WORKSPACE = Pattern.compile("(?<![\\w./-])/workspace\\b");

  private final AutomationFile automation;
  private final DocumentNode top;
  private final Map<String, String> substitutions;

  private CloudBuildReader(AutomationFile automation, DocumentNode top) {
    this.automation = automation;
    this.top = top;
    this.substitutions =
        Interpolation.variables(
            top.get("substitutions"), value -> Interpolation.expand(value, Map.of()));
  }

  static void read(AutomationFile automation, DocumentNode top) {
    CloudBuildReader reader = new CloudBuildReader(automation, top);
    List<EmbeddedScript> jobScripts = new ArrayList<>();
    top.itemsOf("steps").forEach(step -> reader.step(step, jobScripts));
    for (Snippet image : top.get("images").snippets()) {
      jobScripts.add(
          EmbeddedScript.equivalent(
              "images", image.offset(0), "docker push --", reader.expand(image)));
    }
    automation.add(jobScripts);
  }

  private void step(DocumentNode step, List<EmbeddedScript> jobScripts) {
    Snippet name = step.get("name").snippet();
    if (name == null) {
      return;
    }
    automation.addBlock(step.start(), step.end());
    jobScripts.add(EmbeddedScript.image("the step", expand(name)));
    jobScripts.addAll(SystemMirrors.of(name.chars(), step.start()));
    String folder = step.textOf("dir");
    String setup =
        ShellTexts.exports(substitutions)
            + ShellTexts.exports(Interpolation.variables(top.get("options", "env"), this::expand))
            + ShellTexts.exports(Interpolation.variables(step.get("env"), this::expand))
            + (folder.isEmpty()
                ? ""
                : ShellTexts.cd(folder.replace("/workspace", AutomationFile.ROOT)));
    Snippet script = step.get("script").snippet();
    List<Snippet> argv = new ArrayList<>(step.get("args").snippets());
    if (script != null) {
      String first = StringUtils.substringBefore(script.chars(), '\n');
      String shell = first.replaceFirst("^#!(?:\\S*/)?(?:env )?|.*", "");
      jobScripts.addAll(automation.scriptsFor(first.startsWith("#!") ? shell : "", setup, script));
    } else if (!argv.isEmpty()) {
      // A builder's image is named after its entry point. Most others have none.
      String builder = name.chars().replaceAll(".*/|[:@].*", "");
      String entry = step.textOf("entrypoint");
      if (entry.isEmpty() && !ShellTexts.startsWithProgram(argv.get(0).chars() + " ")) {
        entry = builder;
      }
      if (!entry.isEmpty()) {
        argv.add(0, Snippet.at(entry, argv.get(0).offset(0)));
      }
      argv.replaceAll(this::expand);
      boolean shell =
          argv.size() == 3 && ShellTexts.startsShell(entry) && argv.get(1).chars().endsWith("c");
      jobScripts.add(
          shell
              ? EmbeddedScript.isolated(setup, argv.get(2))
              : EmbeddedScript.program(setup, argv));
    }
  }

  /** An empty substitution is there to be filled in when the build is started. */
  private Snippet expand(Snippet text) {
    return text.replace(WORKSPACE, folder -> AutomationFile.ROOT)
        .replace(
            SUBSTITUTION,
            use -> {
              String name = use.group(1) != null ? use.group(1) : use.group(2);
              return name == null
                  ? "$"
                  : StringUtils.defaultIfEmpty(substitutions.get(name), ShellTexts.HOLE);
            });
  }
}
