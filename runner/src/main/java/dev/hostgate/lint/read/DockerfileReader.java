package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.ShellQuoting;
import dev.hostgate.value.Snippet;
import dev.hostgate.value.Wildcards;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads what a build runs and fetches. Each stage is a job, in which COPY brings in files. */
final class DockerfileReader {
  private static final Pattern FROM_FLAG = Pattern.compile("(?:^--|[=,])from=([^,]++)");
  private static final Pattern QUOTING =
      Pattern.compile("'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern ESCAPED = Pattern.compile("\\\\([ \"'\\\\])");

  /** What one stage has built up, and hands on to a stage that starts from it. */
  private static final class Stage {
    final Map<String, String> arguments = new LinkedHashMap<>();
    final Map<String, String> environment = new LinkedHashMap<>();
    final List<EmbeddedScript> pieces = new ArrayList<>();
    String folder = "/";
    boolean hasShell = true;

    Map<String, String> variables() {
      Map<String, String> all = new LinkedHashMap<>(arguments);
      all.putAll(environment);
      return all;
    }

    String setup() {
      return "mkdir -p "
          + ShellQuoting.quote(folder)
          + "\n"
          + ShellTexts.cd(folder)
          + ShellTexts.exports(variables());
    }
  }

  private final AutomationFile automation;
  private final Stage global = new Stage();
  private final Map<String, Stage> named = new HashMap<>();
  private Stage stage = global;

  DockerfileReader(AutomationFile automation) {
    this.automation = automation;
  }

  void read() throws MalformedFileException {
    for (DockerInstruction instruction : DockerInstruction.all(automation.whole().lines())) {
      automation.addBlock(instruction.start(), instruction.end());
      for (Snippet flag : instruction.flags()) {
        Matcher from = FROM_FLAG.matcher(flag.chars());
        if (from.find() && !StringUtils.isNumeric(from.group(1))) {
          pull(instruction, expand(flag.slice(from.start(1), from.end(1)), stage));
        }
      }
      switch (instruction.keyword()) {
        case "syntax" -> pull(instruction, instruction.rest());
        case "FROM" -> from(instruction);
        case "ARG" -> arguments(instruction.rest());
        case "ENV" -> environment(instruction.rest());
        case "WORKDIR" -> stage.folder = inStage(expand(instruction.rest(), stage).chars());
        case "SHELL" ->
            stage.hasShell = !instruction.rest().chars().matches("(?i).*(powershell|pwsh|cmd).*");
        case "RUN" -> run(instruction);
        case "ADD", "COPY" -> copy(instruction);
        default -> {}
      }
    }
    automation.add(stage.pieces);
  }

  private void from(DockerInstruction instruction) {
    List<Snippet> words = DockerInstruction.words(instruction.rest());
    if (words.isEmpty()) {
      return;
    }
    Snippet image = expand(words.get(0), global);
    pull(instruction, image);
    automation.add(stage.pieces);
    stage = new Stage();
    Stage parent = named.get(Ascii.toLowerCase(image.chars()));
    if (parent != null) {
      stage.arguments.putAll(parent.arguments);
      stage.environment.putAll(parent.environment);
      stage.pieces.addAll(parent.pieces);
      stage.folder = parent.folder;
      stage.hasShell = parent.hasShell;
    } else {
      stage.pieces.addAll(SystemMirrors.of(image.chars(), instruction.start()));
    }
    if (words.size() > 2) {
      named.put(Ascii.toLowerCase(words.get(2).chars()), stage);
    }
  }

  private void pull(DockerInstruction instruction, Snippet image) {
    String name = Ascii.toLowerCase(image.chars());
    // As in "FROM build-$TARGETARCH", which picks one of several stages.
    String pattern = name.replace(ShellTexts.HOLE, "*");
    boolean isStage =
        !name.startsWith(ShellTexts.HOLE)
            && named.keySet().stream().anyMatch(each -> Wildcards.matches(pattern, each));
    if (!name.equals("scratch") && !isStage) {
      automation.add(
          EmbeddedScript.equivalent(
              instruction.keyword(), instruction.start(), "docker pull --", image));
    }
  }

  private void arguments(Snippet rest) {
    for (Snippet word : DockerInstruction.words(rest)) {
      int equals = word.chars().indexOf('=');
      String name = equals < 0 ? word.chars() : word.chars().substring(0, equals);
      String value =
          equals < 0 ? global.arguments.get(name) : expand(word.from(equals + 1), stage).chars();
      if (value != null) {
        stage.arguments.put(name, value);
      }
    }
  }

  /** The values of one ENV all see the variables from before it. */
  private void environment(Snippet rest) {
    List<Snippet> words = DockerInstruction.words(rest);
    Map<String, String> set = new LinkedHashMap<>();
    if (!words.isEmpty() && !words.get(0).chars().contains("=")) {
      set.put(
          words.get(0).chars(), expand(rest.from(words.get(0).length()).strip(), stage).chars());
    } else {
      for (Snippet word : words) {
        int equals = word.chars().indexOf('=');
        if (equals > 0) {
          set.put(word.chars().substring(0, equals), expand(word.from(equals + 1), stage).chars());
        }
      }
    }
    // The image's own PATH is not known, and the analysis needs none.
    set.remove("PATH");
    stage.environment.putAll(set);
  }

  private void run(DockerInstruction instruction) {
    List<Snippet> argv = instruction.json();
    if (argv != null) {
      if (!argv.isEmpty()) {
        stage.pieces.add(EmbeddedScript.program(stage.setup(), argv));
      }
      return;
    }
    List<Snippet> lines = new ArrayList<>(List.of(instruction.rest()));
    instruction.heredocs().forEach(lines::addAll);
    if (lines.size() > 2
        && DockerInstruction.HEREDOC.matcher(instruction.rest().chars()).matches()) {
      // A here-document on its own is the script, in the language of its shebang.
      String first = lines.get(1).chars();
      if (first.startsWith("#!") && !ShellTexts.startsShell(first.substring(2))) {
        Snippet input = instruction.rest();
        lines.set(
            0,
            new Snippet.Builder(input.offset(0)).add(first.substring(2) + " ").add(input).build());
      } else {
        lines = lines.subList(1, lines.size() - 1);
      }
    }
    Snippet code = Snippet.join("\n", lines);
    stage.pieces.addAll(
        stage.hasShell
            ? List.of(EmbeddedScript.isolated(stage.setup(), code))
            : automation.commandsInOtherShell(stage.setup(), code));
  }

  private void copy(DockerInstruction instruction) {
    List<Snippet> json = instruction.json();
    List<Snippet> words = json != null ? json : DockerInstruction.words(instruction.rest());
    if (words.size() < 2
        || instruction.flags().stream().anyMatch(f -> f.chars().startsWith("--from"))) {
      return;
    }
    String target = inStage(expand(words.get(words.size() - 1), stage).chars());
    StringBuilder copies = new StringBuilder();
    Iterator<List<Snippet>> heredocs = instruction.heredocs().iterator();
    for (Snippet word : words.subList(0, words.size() - 1)) {
      Snippet source = expand(word, stage);
      String name = source.chars();
      if (heredocs.hasNext() && DockerInstruction.HEREDOC.matcher(word.chars()).matches()) {
        copies.append("cat > ").append(ShellQuoting.quote(target)).append(' ').append(word.chars());
        copies.append('\n').append(Snippet.join("\n", heredocs.next()).chars()).append('\n');
      } else if (instruction.keyword().equals("ADD") && name.startsWith("git@")) {
        automation.add(
            EmbeddedScript.equivalent("ADD", instruction.start(), "git ls-remote", source));
      } else if (instruction.keyword().equals("ADD")
          && (name.contains("://") || name.startsWith(ShellTexts.HOLE))) {
        automation.add(EmbeddedScript.fetch("ADD", instruction.start(), source));
      } else if (!name.contains(ShellTexts.HOLE)) {
        copies.append(copyCommand(name, target));
      }
    }
    stage.pieces.add(
        EmbeddedScript.isolated(stage.setup() + copies, Snippet.at("", instruction.start())));
  }

  /** The context is not written anywhere: it is the file's folder, or else the root. */
  private String copyCommand(String source, String target) {
    Workspace workspace = automation.workspace();
    boolean beside =
        source.contains("*")
            || workspace.kind(automation.folder() + "/" + source) != Workspace.Kind.MISSING;
    String path = (beside ? automation.folder() : AutomationFile.ROOT) + "/" + source;
    boolean folder = workspace.kind(path) == Workspace.Kind.DIRECTORY;
    return (folder || target.endsWith("/") ? "mkdir -p " + ShellQuoting.quote(target) + "\n" : "")
        + ("cp -r " + ShellQuoting.quote(folder ? path + "/." : path).replace("*", "'*'"))
        + (" " + ShellQuoting.quote(target) + "\n");
  }

  private String inStage(String path) {
    return path.startsWith("/") ? path : StringUtils.stripEnd(stage.folder, "/") + "/" + path;
  }

  private static Snippet expand(Snippet word, Stage scope) {
    Snippet bare =
        word.replace(
            QUOTING,
            quoted ->
                quoted.group(2) != null ? quoted.group(2) : quoted.group(1).replace("$", "\\$"));
    Snippet expanded =
        Interpolation.expand(bare.replace(ESCAPED, escape -> escape.group(1)), scope.variables());
    return expanded.length() > Interpolation.MAX_LENGTH
        ? Snippet.at(ShellTexts.HOLE, word.offset(0))
        : expanded;
  }
}
