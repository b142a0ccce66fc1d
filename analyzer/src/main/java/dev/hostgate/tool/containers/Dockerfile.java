package dev.hostgate.tool.containers;

import com.google.common.base.Ascii;
import dev.hostgate.document.DecodedText;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reports what a build fetches: base images, the frontend, and the sources of ADD. */
final class Dockerfile {
  private final ImageRegistries images;
  private final ToolCall call;
  private final Map<String, PartialString> given;
  private final Map<String, PartialString> global = new HashMap<>();
  private final Set<String> stages;
  private Map<String, PartialString> scope = global;

  /** {@code contexts} are the names that the command line gives other meanings. */
  Dockerfile(ImageRegistries images, Map<String, PartialString> buildArgs, Set<String> contexts) {
    this.images = images;
    this.call = images.call();
    this.given = buildArgs;
    this.stages = new HashSet<>(contexts);
    stages.add("scratch");
    for (String name : List.of("PLATFORM", "OS", "ARCH", "VARIANT")) {
      global.put("TARGET" + name, PartialString.of("native"));
      global.put("BUILD" + name, PartialString.of("native"));
    }
  }

  /** Builds a context: a folder, "-" for standard input, or a URL. */
  void build(FileRef base, PartialString context, @Nullable FileRef named) {
    if (isRemote(context)) {
      fetch(call, context, "the build context");
      if (named == null || !named.path().is("/dev/stdin")) {
        call.unresolved("the Dockerfile of a remote build context cannot be read");
        return;
      }
    }
    FileRef file =
        named != null ? named : context.is("-") ? call.stdin() : inFolder(base.resolve(context));
    file = file.exists() ? file : call.besideScript(file);
    String text = file.readConfig();
    if (text != null) {
      read(text, file::at);
    } else if (!file.exists() && !call.knowsMachine()) {
      call.unresolved("there is no " + file + " to build");
    } else if (!file.exists()) {
      images.pull(PartialString.of("base"), "a Dockerfile that is not there yet");
      call.opaque();
    }
  }

  private FileRef inFolder(FileRef folder) {
    List<String> names =
        call.program().startsWith("docker")
            ? List.of("Dockerfile", "dockerfile", "Containerfile")
            : List.of("Containerfile", "Dockerfile");
    return names.stream()
        .map(folder::resolve)
        .filter(FileRef::exists)
        .findFirst()
        .orElse(folder.resolve("Dockerfile"));
  }

  static boolean isRemote(PartialString source) {
    return Url.isNetworkUrl(source)
        || source.startsWith("git@")
        || source.startsWith("github.com/");
  }

  static void fetch(ToolCall call, PartialString source, String step) {
    if (source.startsWith("git@")) {
      call.launch(List.of(PartialString.of("git"), PartialString.of("ls-remote"), source))
          .via(step)
          .delegate();
    } else {
      call.contact(Url.parse(source, "https"), step);
    }
  }

  /** {@code place} turns a line number into {@code file:line}. */
  void read(String text, Function<Integer, String> place) {
    List<String> lines = DecodedText.withoutMark(text).lines().map(String::stripTrailing).toList();
    String escape = "\\";
    for (int i = 0;
        i < lines.size() && lines.get(i).startsWith("#") && lines.get(i).contains("=");
        i++) {
      String name = StringUtils.substringBefore(lines.get(i).substring(1), '=').strip();
      String value = StringUtils.substringAfter(lines.get(i), '=').strip();
      if (name.equalsIgnoreCase("syntax")) {
        images.pull(PartialString.of(value), "syntax in " + place.apply(i + 1));
      } else if (name.equalsIgnoreCase("escape") && value.equals("`")) {
        escape = value;
      }
    }
    StringBuilder instruction = new StringBuilder();
    Deque<String> heredocs = new ArrayDeque<>();
    int first = 0;
    for (int i = 0; i < lines.size(); i++) {
      call.step();
      String line = lines.get(i);
      if (!heredocs.isEmpty()) {
        if (line.stripLeading().equals(heredocs.peek())) {
          heredocs.remove();
        }
      } else if (!line.isEmpty() && !line.stripLeading().startsWith("#")) {
        first = instruction.isEmpty() ? i + 1 : first;
        boolean continued = line.endsWith(escape);
        instruction.append(line, 0, line.length() - (continued ? 1 : 0));
        if (!continued || i == lines.size() - 1) {
          instruction(instruction.toString(), place.apply(first), heredocs);
          instruction.setLength(0);
        }
      }
    }
    if (!heredocs.isEmpty()) {
      call.unresolved("a here-document does not end in " + place.apply(first));
    }
  }

  private void instruction(String line, String place, Deque<String> heredocs) {
    List<PartialString> words = WordSplitter.POSIX.split(PartialString.of(line));
    String keyword = words.isEmpty() ? "" : Ascii.toUpperCase(words.get(0).chars());
    String step = keyword + " in " + place;
    List<PartialString> operands = new ArrayList<>();
    for (PartialString word : ArgumentLists.after(1, words)) {
      if (operands.isEmpty() && word.startsWith("--")) {
        flag(word, step);
      } else {
        operands.add(word);
      }
    }
    switch (keyword) {
      case "FROM" -> from(operands, step);
      case "ARG", "ENV" -> operands.forEach(each -> declare(each.chars(), keyword.equals("ARG")));
      case "ADD" -> operands.forEach(each -> add(each, step));
      case "RUN" -> call.opaque();
      default -> {}
    }
    if (Set.of("RUN", "COPY", "ADD").contains(keyword)) {
      for (PartialString word : operands) {
        String name = StringUtils.stripStart(word.chars(), "<-");
        boolean unquoted = line.contains(" <<");
        if (unquoted && word.startsWith("<<") && !word.startsWith("<<<") && !name.isEmpty()) {
          heredocs.add(name);
        }
      }
    }
  }

  private void from(List<PartialString> operands, String step) {
    if (operands.isEmpty()) {
      return;
    }
    image(VariableInterpolation.expand(operands.get(0).chars(), global::get), step);
    if (operands.size() > 2) {
      stages.add(Ascii.toLowerCase(operands.get(2).chars()));
    }
    scope = scope == global ? new HashMap<>() : scope;
  }

  private void flag(PartialString flag, String step) {
    for (PartialString field : flag.split(',')) {
      if (field.startsWith("--from=")
          || field.startsWith("from=")
          || field.startsWith("--mount=from=")) {
        PartialString source =
            VariableInterpolation.expand(
                StringUtils.substringAfter(field.chars(), "from="), scope::get);
        if (!StringUtils.isNumeric(source.chars())) {
          image(source, step);
        }
      }
    }
  }

  private void image(PartialString image, String step) {
    if (!stages.contains(Ascii.toLowerCase(image.chars()))) {
      images.pullIfMissing(image, step);
    }
  }

  private void declare(String declaration, boolean argument) {
    String name = StringUtils.substringBefore(declaration, '=');
    PartialString value = argument ? given.get(name) : null;
    if (value == null && declaration.contains("=")) {
      value =
          VariableInterpolation.expand(StringUtils.substringAfter(declaration, '='), scope::get);
    }
    value = value == null ? global.get(name) : value;
    if (value != null) {
      scope.put(name, value);
    }
  }

  private void add(PartialString word, String step) {
    PartialString source =
        VariableInterpolation.expand(StringUtils.strip(word.chars(), "[],"), scope::get);
    if (Url.isNetworkUrl(source) || source.startsWith("git@")) {
      fetch(call, source, step);
    } else if (!source.isKnown() && source.knownPrefix().isEmpty()) {
      call.unresolved(source.explain("the source of " + step));
    }
  }
}
