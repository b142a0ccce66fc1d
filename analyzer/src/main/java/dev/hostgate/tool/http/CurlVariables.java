package dev.hostgate.tool.http;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.InputFiles;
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

/** The variables that {@code --variable} sets and the {@code --expand-} options fill in. */
final class CurlVariables {
  private static final int MAX_LENGTH = 65_536;
  private static final Pattern REFERENCE =
      Pattern.compile("(?<!\\\\)\\{\\{(\\w{1,128})(:[\\w:]{1,64})?}}");

  private final ToolCall call;
  private final Map<String, PartialString> values = new HashMap<>();
  private PartialString unset = PartialString.EMPTY;

  CurlVariables(ToolCall call) {
    this.call = call;
  }

  /** Reads {@code name=text}, {@code name@file}, or {@code %name} with either as a fallback. */
  void define(PartialString definition) {
    boolean imported = definition.startsWith("%");
    int sign = CharMatcher.anyOf("=@").indexIn(definition.chars() + "=");
    PartialString name = definition.substring(imported ? 1 : 0, sign);
    if (!name.isKnown()) {
      values.clear();
      unset = PartialString.unknown(name.source());
      return;
    }
    PartialString value = imported ? call.env(name.chars()) : null;
    if (value == null && sign < definition.length()) {
      value = definition.substring(sign + 1);
      if (definition.chars().charAt(sign) == '@') {
        FileRef file = InputFiles.named(call, value);
        value =
            Objects.requireNonNullElse(file.read(), PartialString.unknown("the text of " + file));
      }
    }
    if (value != null) {
      boolean sliced = name.contains("[");
      values.put(
          StringUtils.substringBefore(name.chars(), '['),
          sliced ? PartialString.unknown("a slice of a curl variable") : value.from("--variable"));
    }
  }

  PartialString expand(PartialString template) {
    List<PartialString> pieces = new ArrayList<>();
    Matcher reference = REFERENCE.matcher(template.chars());
    int copied = 0;
    int length = 0;
    while (reference.find()) {
      call.step();
      PartialString value =
          apply(reference.group(2), values.getOrDefault(reference.group(1), unset));
      length = Math.min(length + value.length(), MAX_LENGTH);
      pieces.add(template.substring(copied, reference.start()));
      pieces.add(length < MAX_LENGTH ? value : PartialString.unknown("a very long curl variable"));
      copied = reference.end();
    }
    pieces.add(template.substring(copied));
    return PartialString.join("", pieces);
  }

  private static PartialString apply(@Nullable String functions, PartialString value) {
    PartialString result = value;
    for (String function :
        Splitter.on(':').omitEmptyStrings().split(Strings.nullToEmpty(functions))) {
      boolean plain =
          StringUtils.isAlphanumeric(StringUtils.replaceChars(result.chars(), ".-_", ""));
      if (function.equals("trim")) {
        result = result.strip();
      } else if (!plain || !(function.equals("url") || function.equals("json"))) {
        result = PartialString.unknown("an encoded curl variable");
      }
    }
    return result;
  }
}
