package dev.hostgate.tool.tasks.taskfile;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentQuoting;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskPlatform;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The common functions of a Taskfile's templates. The value of any other is unknown. */
record TemplateFunctions(ToolCall call, TaskBudget budget) {
  boolean isTrue(TemplateValue value) {
    Boolean truth = value.truth();
    return truth == null ? budget.either() : truth;
  }

  TemplateValue apply(String name, List<TemplateValue> args) {
    TemplateValue last = args.isEmpty() ? TemplateValue.EMPTY : args.get(args.size() - 1);
    TemplateValue first = args.isEmpty() ? last : args.get(0);
    List<PartialString> texts = args.stream().map(TemplateValue::text).toList();
    List<PartialString> items = last.items();
    TemplateValue unknown = TemplateValue.unknown("the value of the template function " + name);
    return switch (name) {
      case "default" -> args.size() > 1 && isTrue(last) ? last : first;
      case "or", "coalesce" -> firstThatIs(true, args, last);
      case "and" -> firstThatIs(false, args, last);
      case "not", "empty" -> TemplateValue.of(!isTrue(last));
      case "ternary" -> args.size() == 3 ? args.get(isTrue(last) ? 0 : 1) : unknown;
      case "list" -> TemplateValue.of(texts);
      case "index" -> Objects.requireNonNullElse(item(first.items(), last.text()), unknown);
      case "join" ->
          items == null
              ? unknown
              : TemplateValue.of(PartialString.join(first.text().chars(), items));
      case "OS" -> TemplateValue.of(PartialString.of(TaskPlatform.name("darwin")));
      case "ARCH" -> TemplateValue.of(TaskPlatform.ARCHITECTURE);
      case "exeExt" -> TemplateValue.EMPTY;
      case "env" ->
          last.text().isKnown()
              ? TemplateValue.of(
                  Objects.requireNonNullElse(call.env(last.text().chars()), PartialString.EMPTY))
              : unknown;
      case "toSlash", "fromSlash", "toString" -> TemplateValue.of(last.text());
      case "trim" -> TemplateValue.of(last.text().strip());
      case "shellQuote", "q" -> TemplateValue.of(ArgumentQuoting.quote(last.text()));
      case "joinPath" -> TemplateValue.of(PartialString.join("/", texts));
      case "print" -> TemplateValue.of(PartialString.join("", texts));
      case "printf" -> Objects.requireNonNullElse(format(texts), unknown);
      default ->
          texts.isEmpty() || !texts.stream().allMatch(PartialString::isKnown)
              ? unknown
              : Objects.requireNonNullElse(onStrings(name, texts), unknown);
    };
  }

  private TemplateValue firstThatIs(boolean truth, List<TemplateValue> args, TemplateValue last) {
    for (int i = 0; i < args.size() - 1; i++) {
      if (isTrue(args.get(i)) == truth) {
        return args.get(i);
      }
    }
    return last;
  }

  private static @Nullable TemplateValue item(
      @Nullable List<PartialString> items, PartialString index) {
    int at = NumberUtils.toInt(index.chars(), -1);
    return items == null || at < 0 || at >= items.size() ? null : TemplateValue.of(items.get(at));
  }

  private static @Nullable TemplateValue format(List<PartialString> args) {
    List<String> pieces =
        args.isEmpty()
            ? List.of("")
            : Splitter.onPattern("%[svd]").splitToList(args.get(0).chars());
    if (pieces.size() != args.size() || pieces.stream().anyMatch(piece -> piece.contains("%"))) {
      return null;
    }
    PartialString result = PartialString.of(pieces.get(0));
    for (int i = 1; i < pieces.size(); i++) {
      result = result.plus(args.get(i)).plus(pieces.get(i));
    }
    return TemplateValue.of(result);
  }

  private @Nullable TemplateValue onStrings(String name, List<PartialString> args) {
    String first = args.get(0).chars();
    String last = args.get(args.size() - 1).chars();
    return switch (name) {
      case "eq" -> TemplateValue.of(args.subList(1, args.size()).contains(args.get(0)));
      case "ne" -> TemplateValue.of(!first.equals(last));
      case "contains" -> TemplateValue.of(last.contains(first));
      case "hasPrefix" -> TemplateValue.of(last.startsWith(first));
      case "hasSuffix" -> TemplateValue.of(last.endsWith(first));
      case "splitList" ->
          TemplateValue.of(
              PartialString.listOf(
                  StringUtils.splitByWholeSeparatorPreserveAllTokens(last, first)));
      case "splitLines" -> TemplateValue.of(PartialString.of(last).split('\n'));
      case "lower" -> string(Ascii.toLowerCase(last));
      case "upper" -> string(Ascii.toUpperCase(last));
      case "quote" ->
          StringUtils.containsAny(last, '"', '\\', '\n') ? null : string('"' + last + '"');
      case "squote" -> string("'" + last + "'");
      case "base" -> string(last.substring(last.lastIndexOf('/') + 1));
      case "trimPrefix" -> string(last.startsWith(first) ? last.substring(first.length()) : last);
      case "trimSuffix" ->
          string(last.endsWith(first) ? last.substring(0, last.length() - first.length()) : last);
      case "replace" -> {
        String to = args.get(Math.min(1, args.size() - 1)).chars();
        budget.text((int) Math.min(Integer.MAX_VALUE, (long) (last.length() + 1) * to.length()));
        yield string(last.replace(first, to));
      }
      default -> null;
    };
  }

  private static TemplateValue string(String text) {
    return TemplateValue.of(PartialString.of(text));
  }
}
