package dev.hostgate.program.tasks.taskfile;

import com.google.common.base.CharMatcher;
import dev.hostgate.data.Data;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.Launch;
import dev.hostgate.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The variables that one call of a task sees. Each may use those that were set before it. */
final class TaskVariables {
  private final TemplateFunctions functions;

  /** By command. Task runs each only once. */
  private final Map<Text, Text> outputs;

  /** An entry of a map is kept under its path, such as {@code HOSTS.eu}. */
  private final Map<String, TemplateValue> values = new LinkedHashMap<>();

  TaskVariables(TemplateFunctions functions, Map<Text, Text> outputs) {
    this.functions = functions;
    this.outputs = outputs;
  }

  TaskVariables copy() {
    TaskVariables copy = new TaskVariables(functions, outputs);
    functions.allowance().text(values.size());
    copy.values.putAll(values);
    return copy;
  }

  void set(String name, TemplateValue value) {
    if (values.put(name, value) != null) {
      functions.allowance().text(values.size());
      values.keySet().removeIf(key -> key.startsWith(name + "."));
    }
  }

  void set(String name, Text text) {
    set(name, TemplateValue.of(text));
  }

  TemplateValue get(String name) {
    TemplateValue value = values.get(name);
    if (value == null && name.contains(".")) {
      boolean absent = get(StringUtils.substringBefore(name, '.')).text().isEmpty();
      return absent ? TemplateValue.EMPTY : TemplateValue.unknown("the variable " + name);
    }
    Text inherited = value == null ? functions.call().env(name) : null;
    return value != null
        ? value
        : inherited == null ? TemplateValue.EMPTY : TemplateValue.of(inherited);
  }

  Text render(Data template) {
    return GoTemplate.render(template.textOr(""), functions, this::get);
  }

  /** Sets the variables of a {@code vars} or {@code env} map. Commands run in {@code folder}. */
  void define(Map<String, Data> definitions, FileRef folder) {
    definitions.forEach((name, data) -> define(name, data, folder));
  }

  void define(String name, Data definition, FileRef folder) {
    set(name, evaluate(name, definition, folder));
    Data map = definition.get("map");
    map.entries().forEach((key, entry) -> set(name + "." + key, plain(name + "." + key, entry)));
  }

  TemplateValue evaluate(String name, Data definition, FileRef folder) {
    functions.allowance().work();
    if (definition.get("sh").isPresent()) {
      return TemplateValue.of(output(definition.get("sh"), folder));
    }
    return definition.get("ref").isPresent()
        ? GoTemplate.evaluate(definition.get("ref").textOr(""), functions, this::get)
        : plain(name, definition);
  }

  private TemplateValue plain(String name, Data data) {
    Text unknown = Text.unknown("the variable " + name);
    return switch (data.type()) {
      case MAP -> TemplateValue.of(unknown);
      case LIST ->
          TemplateValue.of(
              data.items().stream()
                  .map(item -> item.text() == null ? unknown : render(item))
                  .toList());
      default -> TemplateValue.ofScalar(render(data).from(name + " in " + data.origin()));
    };
  }

  private Text output(Data definition, FileRef folder) {
    Text command = render(definition);
    Text output = outputs.get(command);
    if (output == null) {
      Map<String, Text> environment = new LinkedHashMap<>();
      values.forEach((name, value) -> environment.put(name, value.text()));
      Text printed = shell(command, folder, environment).via(definition.origin()).output();
      output = printed.derive(CharMatcher.anyOf("\r\n").trimTrailingFrom(printed.chars()));
      outputs.put(command, output);
    }
    return output;
  }

  /** Task has a shell of its own, which reads bash. A variable that is set already stays. */
  Launch shell(Text command, FileRef folder, Map<String, Text> environment) {
    Call call = functions.call();
    functions.allowance().command();
    Launch launch =
        call.launch(List.of(Text.of("/bin/bash"), Text.of("-c"), Text.of("--"), command))
            .in(folder);
    environment.forEach(
        (name, value) -> {
          functions.allowance().work();
          if (!name.contains(".") && call.env(name) == null) {
            launch.env(name, value);
          }
        });
    return launch;
  }
}
