package dev.hostgate.tool.golang;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SettingTexts;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A go.mod or go.work file, as its directives. */
final class GoFile {
  /** A directive, with each line of a block as one of its own. */
  record Directive(String verb, List<String> words, String origin) {
    String first() {
      return words.get(0);
    }
  }

  private static final Splitter WORDS =
      Splitter.on(CharMatcher.whitespace())
          .trimResults(CharMatcher.anyOf("\"`"))
          .omitEmptyStrings();

  private final FileRef folder;
  private final List<Directive> directives = new ArrayList<>();

  GoFile(ToolCall call, FileRef file) {
    folder = SettingTexts.folderOf(file);
    String block = null;
    int number = 0;
    for (String line : SettingTexts.lines(file)) {
      number++;
      String code = StringUtils.substringBefore(line, "//").replace("(", " ( ").replace(")", " ) ");
      List<String> words = WORDS.splitToList(code);
      if (block == null && !words.isEmpty() && !StringUtils.isAllLowerCase(words.get(0))) {
        call.unresolved(file.at(number) + " is not a directive");
        return;
      }
      if (words.contains("(") || words.contains(")")) {
        block = words.contains(")") ? null : words.get(0);
      } else if (block != null && !words.isEmpty()) {
        directives.add(new Directive(block, words, file.at(number)));
      } else if (words.size() > 1) {
        directives.add(
            new Directive(words.get(0), words.subList(1, words.size()), file.at(number)));
      }
    }
  }

  FileRef folder() {
    return folder;
  }

  List<Directive> all(String verb) {
    return directives.stream().filter(directive -> directive.verb().equals(verb)).toList();
  }
}
