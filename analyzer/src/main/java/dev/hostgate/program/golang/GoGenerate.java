package dev.hostgate.program.golang;

import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Launch;
import dev.hostgate.program.Options;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.tasks.Allowance;
import dev.hostgate.program.tasks.Platform;
import dev.hostgate.program.tasks.TaskFiles;
import dev.hostgate.program.tasks.UnreadableException;
import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs the {@code //go:generate} lines of packages. Build constraints leave no file out. */
final class GoGenerate {
  private static final int MAX_ENTRIES = 5000;
  private static final String DIRECTIVE = "//go:generate";
  private static final Pattern WORD = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\S++");
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w++)|\\{(\\w++)})");

  private final Call call;
  private final Options flags;
  private final Allowance allowance;
  private int entries;

  private GoGenerate(Call call, Options flags) {
    this.call = call;
    this.flags = flags;
    this.allowance = new Allowance(call);
  }

  static void run(Call call, Options flags, FileRef folder) {
    if (flags.has("-n")) {
      return;
    }
    if (!call.mayFollowTasks()) {
      call.opaque();
      return;
    }
    GoGenerate generate = new GoGenerate(call, flags);
    try {
      (flags.operands().isEmpty() ? Text.listOf(".") : flags.operands())
          .forEach(each -> generate.inPackages(each, folder));
    } catch (UnreadableException unreadable) {
      call.opaque();
    }
  }

  private void inPackages(Text pattern, FileRef folder) {
    boolean deep = pattern.endsWith("/...");
    Text path = deep ? pattern.substring(0, pattern.length() - "/...".length()) : pattern;
    if (path.endsWith(".go")) {
      inFile(folder.resolve(path));
    } else if ((path.startsWith(".") || path.startsWith("/"))
        && !path.contains("...")
        && folder.resolve(path).isDirectory()) {
      inFolder(folder.resolve(path), deep);
    } else {
      throw new UnreadableException();
    }
  }

  private void inFolder(FileRef folder, boolean deep) {
    allowance.enter();
    for (FileRef entry : folder.glob("*")) {
      String name = entry.name();
      if (++entries > MAX_ENTRIES || !entry.path().isKnown()) {
        throw new UnreadableException();
      } else if (name.startsWith("_") || name.equals("vendor") || name.equals("testdata")) {
        continue;
      }
      if (name.endsWith(".go") && entry.isFile()) {
        inFile(entry);
      } else if (deep && entry.isDirectory() && !entry.resolve("go.mod").exists()) {
        inFolder(entry, true);
      }
    }
    allowance.leave();
  }

  private void inFile(FileRef file) {
    String source = TaskFiles.read(file);
    allowance.text(source.length() / 16);
    if (!source.contains(DIRECTIVE)) {
      return;
    }
    Map<Text, List<Text>> shorthands = new HashMap<>();
    List<Text> lines = Text.of(source).lines();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).chars();
      if (!line.startsWith(DIRECTIVE + " ") && !line.startsWith(DIRECTIVE + "\t")) {
        continue;
      }
      Map<String, Text> variables = variables(file, i + 1);
      List<Text> words = words(line.substring(DIRECTIVE.length()), variables);
      if (words.size() > 1 && words.get(0).is("-command")) {
        shorthands.put(words.get(1), words.subList(2, words.size()));
      } else if (!words.isEmpty()
          && mayMatch(line, flags.value("-run"))
          && !mustMatch(line, flags.value("-skip"))) {
        allowance.command();
        List<Text> program = shorthands.getOrDefault(words.get(0), words.subList(0, 1));
        Launch launch = call.launch(Arguments.concat(program, Arguments.rest(words)));
        variables.forEach(launch::env);
        launch.in(TaskFiles.folderOf(file)).via("go:generate in " + file.at(i + 1)).runPerhaps();
      }
    }
  }

  /** Only a pattern that is plain text is matched. */
  private static boolean mayMatch(String line, @Nullable Text pattern) {
    return pattern == null || !isPlain(pattern) || line.contains(pattern.chars());
  }

  private static boolean mustMatch(String line, @Nullable Text pattern) {
    return pattern != null && isPlain(pattern) && line.contains(pattern.chars());
  }

  private static boolean isPlain(Text pattern) {
    return pattern.chars().matches("[\\w /-]++");
  }

  private Map<String, Text> variables(FileRef file, int line) {
    return Map.of(
        "GOFILE", Text.of(file.name()),
        "GOLINE", Text.of(String.valueOf(line)),
        "GOPACKAGE", Text.unknown(Hole.WORD, "the name of the package"),
        "GOROOT", Text.unknown(Hole.WORD, "Go's own folder"),
        "GOOS", Objects.requireNonNullElse(call.firstEnv("GOOS"), Text.of(Platform.name("darwin"))),
        "GOARCH", Objects.requireNonNullElse(call.firstEnv("GOARCH"), Platform.ARCHITECTURE),
        "DOLLAR", Text.of("$"));
  }

  private List<Text> words(String line, Map<String, Text> variables) {
    List<Text> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(line); word.find(); ) {
      String text = word.group(1) == null ? word.group() : unquote(word.group(1));
      words.add(
          Text.of(
              VARIABLE
                  .matcher(text)
                  .replaceAll(
                      reference -> {
                        String name =
                            StringUtils.firstNonEmpty(reference.group(1), reference.group(2));
                        Text value =
                            variables.containsKey(name) ? variables.get(name) : call.env(name);
                        return value == null ? "" : Matcher.quoteReplacement(value.chars());
                      })));
    }
    return words;
  }

  private static String unquote(String body) {
    try {
      return body.translateEscapes();
    } catch (IllegalArgumentException unknownEscape) {
      throw new UnreadableException();
    }
  }
}
