package dev.hostgate.tool.tasks.taskfile;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The variables that one call of a task sees. Each may use those that were set before it. */
final class TaskVariables {
  private final TemplateFunctions functions;

  /** By command. Task runs each only once. */
  private final Map<PartialString, PartialString> outputs;

  /** An entry of a map is kept under its path, such as {@code HOSTS.eu}. */
  private final Map<String, TemplateValue> values = new LinkedHashMap<>();

  TaskVariables(TemplateFunctions functions, Map<PartialString, PartialString> outputs) {
    this.functions = functions;
    this.outputs = outputs;
  }

  TaskVariables copy() {
    TaskVariables copy = new TaskVariables(functions, outputs);
    functions.budget().text(values.size());
    copy.values.putAll(values);
    return copy;
  }

  void set(String name, TemplateValue value) {
    if (values.put(name, value) != null) {
      functions.budget().text(values.size());
      values.keySet().removeIf(key -> key.startsWith(name + "."));
    }
  }

  void set(String name, PartialString text) {
    set(name, TemplateValue.of(text));
  }

  TemplateValue get(String name) {
    TemplateValue value = values.get(name);
    if (value == null && name.contains(".")) {
      boolean absent = get(StringUtils.substringBefore(name, '.')).text().isEmpty();
      return absent ? TemplateValue.EMPTY : TemplateValue.unknown("the variable " + name);
    }
    PartialString inherited = value == null ? functions.call().env(name) : null;
    return value != null
        ? value
        : inherited == null ? TemplateValue.EMPTY : TemplateValue.of(inherited);
  }

  PartialString render(DocumentNode template) {
    return GoTemplate.render(template.textOr(""), functions, this::get);
  }

  /** Sets the variables of a {@code vars} or {@code env} map. Commands run in {@code folder}. */
  void define(Map<String, DocumentNode> definitions, FileRef folder) {
    definitions.forEach((name, data) -> define(name, data, folder));
  }

  void define(String name, DocumentNode definition, FileRef folder) {
    set(name, evaluate(name, definition, folder));
    DocumentNode map = definition.get("map");
    map.entries().forEach((key, entry) -> set(name + "." + key, plain(name + "." + key, entry)));
  }

  TemplateValue evaluate(String name, DocumentNode definition, FileRef folder) {
    functions.budget().work();
    if (definition.get("sh").isPresent()) {
      return TemplateValue.of(output(definition.get("sh"), folder));
    }
    return definition.get("ref").isPresent()
        ? GoTemplate.evaluate(definition.get("ref").textOr(""), functions, this::get)
        : plain(name, definition);
  }

  private TemplateValue plain(String name, DocumentNode data) {
    PartialString unknown = PartialString.unknown("the variable " + name);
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

  private PartialString output(DocumentNode definition, FileRef folder) {
    PartialString command = render(definition);
    PartialString output = outputs.get(command);
    if (output == null) {
      Map<String, PartialString> environment = new LinkedHashMap<>();
      values.forEach((name, value) -> environment.put(name, value.text()));
      PartialString printed = shell(command, folder, environment).via(definition.origin()).output();
      output = printed.derive(CharMatcher.anyOf("\r\n").trimTrailingFrom(printed.chars()));
      outputs.put(command, output);
    }
    return output;
  }

  /** Task has a shell of its own, which reads bash. A variable that is set already stays. */
  ChildLaunch shell(PartialString command, FileRef folder, Map<String, PartialString> environment) {
    ToolCall call = functions.call();
    functions.budget().command();
    ChildLaunch launch =
        call.launch(
                List.of(
                    PartialString.of("/bin/bash"),
                    PartialString.of("-c"),
                    PartialString.of("--"),
                    command))
            .in(folder);
    environment.forEach(
        (name, value) -> {
          functions.budget().work();
          if (!name.contains(".") && call.env(name) == null) {
            launch.env(name, value);
          }
        });
    return launch;
  }
}
