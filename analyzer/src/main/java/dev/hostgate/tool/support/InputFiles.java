package dev.hostgate.tool.support;

import com.google.common.base.Splitter;
import dev.hostgate.document.IniReader;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Reads the files that tell a client where to go, as lines that know their file and number. */
public final class InputFiles {
  private static final int SKIMMED_PER_STEP = 64;

  private InputFiles() {}

  /** Returns the file that an option names, where {@code -} is standard input. */
  public static FileRef named(ToolCall call, PartialString path) {
    return path.is("-") ? call.stdin() : call.file(path);
  }

  /** Reads a list of destinations. One that is missing or not wholly known is unresolved. */
  public static List<PartialString> list(ToolCall call, FileRef file) {
    PartialString text = file.read();
    if (text == null) {
      reportMissing(call, file);
      return List.of();
    }
    // A hole without blanks cannot start another line.
    if (text.indexOf(Hole.ANY.mark()) >= 0 || text.maySplit()) {
      call.unresolved(text.explain("the list of destinations"));
      text = text.length() == 1 ? PartialString.EMPTY : text;
    }
    return lines(call, file, text, line -> !line.isBlank());
  }

  /** Reads a configuration file that need not exist, less its blank and {@code #} lines. */
  public static List<PartialString> config(ToolCall call, FileRef file) {
    String text = file.readConfig();
    if (text == null) {
      return List.of();
    }
    List<PartialString> lines = new ArrayList<>();
    int number = 0;
    for (String line : Splitter.on('\n').trimResults().split(text)) {
      number++;
      if (!line.isEmpty() && !line.startsWith("#")) {
        call.step();
        lines.add(PartialString.of(line).from(file.at(number)));
      }
    }
    return lines;
  }

  /** Reads the settings of an INI file that need not exist, in their order. */
  public static List<IniReader.Line> ini(ToolCall call, FileRef file, IniReader dialect) {
    List<IniReader.Line> lines = new ArrayList<>();
    for (IniReader.Line line : dialect.lines(Objects.requireNonNullElse(file.readConfig(), ""))) {
      if (line.kind() != IniReader.Kind.EMPTY) {
        call.step();
        lines.add(line);
      }
    }
    return lines;
  }

  /** Returns the text of a line that {@link #ini} gave, with its file and number. */
  public static PartialString located(FileRef file, IniReader.Line line) {
    return PartialString.of(line.text()).from(file.at(line.number()));
  }

  /** Like {@link #config}, for a file that the command names and so expects to be there. */
  public static List<PartialString> requiredConfig(ToolCall call, FileRef file) {
    if (!file.exists()) {
      reportMissing(call, file);
    }
    return config(call, file);
  }

  /** Returns the wanted lines of a file's text, without the blanks at their ends. */
  static List<PartialString> lines(
      ToolCall call, FileRef file, PartialString text, Predicate<String> wanted) {
    List<PartialString> lines = new ArrayList<>();
    int number = 0;
    for (PartialString line : text.lines()) {
      number++;
      if (number % SKIMMED_PER_STEP == 0) {
        call.step();
      }
      if (wanted.test(line.chars())) {
        call.step();
        lines.add(line.derive(line.chars().stripTrailing()).from(file.at(number)));
      }
    }
    return lines;
  }

  /** Returns {@code file:line} for a line that one of these methods gave. */
  public static String place(PartialString line) {
    List<String> origins = line.origins();
    return origins.isEmpty() ? "the command line" : origins.get(origins.size() - 1);
  }

  /** Reports a line that the program's parser would not accept. */
  public static void reportMalformed(ToolCall call, PartialString line) {
    call.unresolved(place(line) + " is not a setting that hostgate can read");
  }

  private static void reportMissing(ToolCall call, FileRef file) {
    call.unresolved(file + " is not there yet");
  }
}
