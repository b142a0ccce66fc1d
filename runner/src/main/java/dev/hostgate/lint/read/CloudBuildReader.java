package dev.hostgate.lint.read;

import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.PositionedNode;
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

  private final AutomationFile document;
  private final PositionedNode top;
  private final Map<String, String> substitutions;

  private CloudBuildReader(AutomationFile document, PositionedNode top) {
    this.document = document;
    this.top = top;
    this.substitutions =
        top.get("substitutions").variables(value -> Interpolation.expand(value, Map.of()));
  }

  static void read(AutomationFile document, PositionedNode top) {
    CloudBuildReader reader = new CloudBuildReader(document, top);
    List<EmbeddedScript> pieces = new ArrayList<>();
    top.get("steps").items.forEach(step -> reader.step(step, pieces));
    for (Snippet image : top.get("images").texts()) {
      pieces.add(
          EmbeddedScript.standIn(
              "images", image.offset(0), "docker push --", reader.expand(image)));
    }
    document.add(pieces);
  }

  private void step(PositionedNode step, List<EmbeddedScript> pieces) {
    Snippet name = step.get("name").text;
    if (name == null) {
      return;
    }
    document.block(step.start, step.end);
    pieces.add(EmbeddedScript.image("the step", expand(name)));
    pieces.addAll(SystemMirrors.of(name.chars(), step.start));
    String folder = step.get("dir").string();
    String setup =
        ShellTexts.exports(substitutions)
            + ShellTexts.exports(top.get("options", "env").variables(this::expand))
            + ShellTexts.exports(step.get("env").variables(this::expand))
            + (folder.isEmpty()
                ? ""
                : ShellTexts.cd(folder.replace("/workspace", AutomationFile.ROOT)));
    Snippet script = step.get("script").text;
    List<Snippet> argv = new ArrayList<>(step.get("args").texts());
    if (script != null) {
      String first = StringUtils.substringBefore(script.chars(), '\n');
      String shell = first.replaceFirst("^#!(?:\\S*/)?(?:env )?|.*", "");
      pieces.addAll(document.inShell(first.startsWith("#!") ? shell : "", setup, script));
    } else if (!argv.isEmpty()) {
      // A builder's image is named after its entry point. Most others have none.
      String builder = name.chars().replaceAll(".*/|[:@].*", "");
      String entry = step.get("entrypoint").string();
      if (entry.isEmpty() && !ShellTexts.startsWithProgram(argv.get(0).chars() + " ")) {
        entry = builder;
      }
      if (!entry.isEmpty()) {
        argv.add(0, Snippet.at(entry, argv.get(0).offset(0)));
      }
      argv.replaceAll(this::expand);
      boolean shell =
          argv.size() == 3 && ShellTexts.startsShell(entry) && argv.get(1).chars().endsWith("c");
      pieces.add(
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
