package dev.hostgate.tool.golang;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.support.task.TaskPlatform;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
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

  private final ToolCall call;
  private final ParsedOptions flags;
  private final TaskBudget budget;
  private int entries;

  private GoGenerate(ToolCall call, ParsedOptions flags) {
    this.call = call;
    this.flags = flags;
    this.budget = new TaskBudget(call);
  }

  static void run(ToolCall call, ParsedOptions flags, FileRef folder) {
    if (flags.has("-n")) {
      return;
    }
    if (!call.mayFollowTasks()) {
      call.opaque();
      return;
    }
    GoGenerate generate = new GoGenerate(call, flags);
    try {
      (flags.operands().isEmpty() ? PartialString.listOf(".") : flags.operands())
          .forEach(each -> generate.inPackages(each, folder));
    } catch (UnreadableTaskFileException unreadable) {
      call.opaque();
    }
  }

  private void inPackages(PartialString pattern, FileRef folder) {
    boolean deep = pattern.endsWith("/...");
    PartialString path = deep ? pattern.substring(0, pattern.length() - "/...".length()) : pattern;
    if (path.endsWith(".go")) {
      inFile(folder.resolve(path));
    } else if ((path.startsWith(".") || path.startsWith("/"))
        && !path.contains("...")
        && folder.resolve(path).isDirectory()) {
      inFolder(folder.resolve(path), deep);
    } else {
      throw new UnreadableTaskFileException();
    }
  }

  private void inFolder(FileRef folder, boolean deep) {
    budget.enter();
    for (FileRef entry : folder.glob("*")) {
      String name = entry.name();
      if (++entries > MAX_ENTRIES || !entry.path().isKnown()) {
        throw new UnreadableTaskFileException();
      } else if (name.startsWith("_") || name.equals("vendor") || name.equals("testdata")) {
        continue;
      }
      if (name.endsWith(".go") && entry.isFile()) {
        inFile(entry);
      } else if (deep && entry.isDirectory() && !entry.resolve("go.mod").exists()) {
        inFolder(entry, true);
      }
    }
    budget.leave();
  }

  private void inFile(FileRef file) {
    String source = TaskFiles.read(file);
    budget.text(source.length() / 16);
    if (!source.contains(DIRECTIVE)) {
      return;
    }
    Map<PartialString, List<PartialString>> shorthands = new HashMap<>();
    List<PartialString> lines = PartialString.of(source).lines();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).chars();
      if (!line.startsWith(DIRECTIVE + " ") && !line.startsWith(DIRECTIVE + "\t")) {
        continue;
      }
      Map<String, PartialString> variables = variables(file, i + 1);
      List<PartialString> words = words(line.substring(DIRECTIVE.length()), variables);
      if (words.size() > 1 && words.get(0).is("-command")) {
        shorthands.put(words.get(1), words.subList(2, words.size()));
      } else if (!words.isEmpty()
          && mayMatch(line, flags.value("-run"))
          && !mustMatch(line, flags.value("-skip"))) {
        budget.command();
        List<PartialString> program = shorthands.getOrDefault(words.get(0), words.subList(0, 1));
        ChildLaunch launch = call.launch(ArgumentLists.concat(program, ArgumentLists.rest(words)));
        variables.forEach(launch::env);
        launch.in(TaskFiles.folderOf(file)).via("go:generate in " + file.at(i + 1)).runPerhaps();
      }
    }
  }

  /** Only a pattern that is plain text is matched. */
  private static boolean mayMatch(String line, @Nullable PartialString pattern) {
    return pattern == null || !isPlain(pattern) || line.contains(pattern.chars());
  }

  private static boolean mustMatch(String line, @Nullable PartialString pattern) {
    return pattern != null && isPlain(pattern) && line.contains(pattern.chars());
  }

  private static boolean isPlain(PartialString pattern) {
    return pattern.chars().matches("[\\w /-]++");
  }

  private Map<String, PartialString> variables(FileRef file, int line) {
    return Map.of(
        "GOFILE", PartialString.of(file.name()),
        "GOLINE", PartialString.of(String.valueOf(line)),
        "GOPACKAGE", PartialString.unknown(Hole.WORD, "the name of the package"),
        "GOROOT", PartialString.unknown(Hole.WORD, "Go's own folder"),
        "GOOS",
            Objects.requireNonNullElse(
                call.firstEnv("GOOS"), PartialString.of(TaskPlatform.name("darwin"))),
        "GOARCH", Objects.requireNonNullElse(call.firstEnv("GOARCH"), TaskPlatform.ARCHITECTURE),
        "DOLLAR", PartialString.of("$"));
  }

  private List<PartialString> words(String line, Map<String, PartialString> variables) {
    List<PartialString> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(line); word.find(); ) {
      String text = word.group(1) == null ? word.group() : unquote(word.group(1));
      words.add(
          PartialString.of(
              VARIABLE
                  .matcher(text)
                  .replaceAll(
                      reference -> {
                        String name =
                            StringUtils.firstNonEmpty(reference.group(1), reference.group(2));
                        PartialString value =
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
      throw new UnreadableTaskFileException();
    }
  }
}
