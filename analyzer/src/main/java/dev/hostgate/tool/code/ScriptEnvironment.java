package dev.hostgate.tool.code;

import com.google.common.base.Ascii;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.support.DotenvFile;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The environment as the code sees it: the program's own, and what the code has set or loaded. */
final class ScriptEnvironment {
  private static final int MAX_FILES = 8;

  private final ToolCall call;
  private final CodeLanguage language;
  private final FieldMap variables = new FieldMap(FieldMap.Kind.ENVIRONMENT, null);
  private final Set<FileRef> loaded = new HashSet<>();

  ScriptEnvironment(ToolCall call, CodeLanguage language) {
    this.call = call;
    this.language = language;
  }

  /** Returns the object that stands for the environment. Its own fields are the changes. */
  FieldMap variables() {
    return variables;
  }

  CodeValue get(String name) {
    CodeValue changed = variables.values.get(name);
    if (changed != null) {
      return changed;
    }
    PartialString value = call.envForGuess(name);
    if (value == null) {
      return unset();
    }
    return CodeValues.string(value.asOneWord().from("$" + name));
  }

  private CodeValue unset() {
    return language == CodeLanguage.GO ? CodeValues.string("") : CodeValue.Constant.NULL;
  }

  void load(FileRef file, boolean overrides) {
    if (loaded.size() < MAX_FILES && file.path().isKnown() && file.isFile() && loaded.add(file)) {
      PartialString text = file.read();
      if (text != null && text.isKnown() && text.length() <= SourceFiles.MAX_FILE) {
        for (Map.Entry<String, PartialString> assignment :
            DotenvFile.assignments(call, file, text).entrySet()) {
          if (overrides || get(assignment.getKey()).equals(unset())) {
            variables.values.put(assignment.getKey(), CodeValues.string(assignment.getValue()));
          }
        }
      }
    }
  }

  /** Sets each field that has a variable of its name in capitals, as pydantic's settings do. */
  void fill(FieldMap settings, List<String> fields) {
    String prefix = "";
    for (String name : List.of("model_config", "Config")) {
      if (settings.find(name) instanceof FieldMap config) {
        prefix =
            CodeValues.texts(config.values.getOrDefault("env_prefix", CodeValue.UNKNOWN)).stream()
                .findFirst()
                .orElse(PartialString.EMPTY)
                .chars();
        CodeValues.texts(config.values.getOrDefault("env_file", CodeValue.UNKNOWN))
            .forEach(path -> load(call.file(path), false));
      }
    }
    for (String field : fields) {
      CodeValue value = get(Ascii.toUpperCase(prefix + field));
      if (value != CodeValue.Constant.NULL) {
        settings.values.put(field, value);
      }
    }
  }
}
