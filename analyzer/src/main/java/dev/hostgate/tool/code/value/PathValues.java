package dev.hostgate.tool.code.value;

import dev.hostgate.net.Url;
import dev.hostgate.value.PartialString;
import java.util.List;

/** Joins and takes apart the strings that stand for paths and URLs. */
public final class PathValues {
  private PathValues() {}

  public static CodeValue join(List<CodeValue> parts) {
    CodeValue path = parts.isEmpty() ? CodeValues.string(".") : parts.get(0);
    for (int i = 1; i < parts.size(); i++) {
      path = CodeValues.concat(CodeValues.concat(path, CodeValues.string("/")), parts.get(i));
    }
    return path;
  }

  public static CodeValue parent(CodeValue path) {
    return CodeValues.map(
        path,
        option -> {
          PartialString text = CodeValues.text(option);
          int slash = text.chars().lastIndexOf('/');
          return text.isKnown()
              ? CodeValues.string(slash < 0 ? PartialString.of(".") : text.substring(0, slash))
              : CodeValue.UNKNOWN;
        });
  }

  /** Resolves a reference against a base URL. One that is unknown is taken to be relative. */
  public static CodeValue resolve(CodeValue base, CodeValue reference) {
    return CodeValues.combine(base, reference, PathValues::resolveOne);
  }

  private static CodeValue resolveOne(CodeValue base, CodeValue reference) {
    PartialString relative = CodeValues.text(reference);
    String scheme = Url.schemeOf(CodeValues.text(base));
    if (!(base instanceof CodeValue.Scalar) || Url.schemeOf(relative) != null) {
      return reference;
    }
    if (scheme != null && relative.startsWith("//")) {
      return CodeValues.concat(CodeValues.string(scheme + ":"), reference);
    }
    PartialString start = CodeValues.text(base);
    if (scheme == null) {
      return join(List.of(parent(base), reference));
    }
    PartialString rest = Url.parse(start, scheme).rest();
    String folder = rest.chars().substring(0, rest.chars().lastIndexOf('/') + 1);
    PartialString origin = start.substring(0, start.length() - rest.length());
    return CodeValues.concat(
        CodeValues.string(
            relative.startsWith("/") ? origin : origin.plus(folder.isEmpty() ? "/" : folder)),
        reference);
  }

  /** Returns a property of a path, parsed URL or request. */
  public static CodeValue property(CodeValue.Scalar value, String name) {
    return switch (name) {
      case "parent" -> parent(value);
      case "parents" ->
          SequenceValue.of(parent(value), parent(parent(value)), parent(parent(parent(value))));
      case "href", "url", "full_url", "URL" -> value;
      default ->
          Url.schemeOf(value.text()) == null ? CodeValue.UNKNOWN : urlPart(value.text(), name);
    };
  }

  private static CodeValue urlPart(PartialString text, String name) {
    Url url = Url.parse(text, "");
    PartialString authority =
        url.writtenPort().isEmpty() ? url.host() : url.host().plus(":").plus(url.writtenPort());
    Integer port = url.port();
    return switch (name) {
      case "hostname", "Hostname" -> CodeValues.string(url.host());
      case "host", "Host", "netloc" -> CodeValues.string(authority);
      case "origin" -> CodeValues.string(PartialString.of(url.scheme() + "://").plus(authority));
      case "port", "Port" -> port == null ? CodeValue.UNKNOWN : CodeValues.number(port);
      case "scheme", "Scheme" -> CodeValues.string(url.scheme());
      case "protocol" -> CodeValues.string(url.scheme() + ":");
      case "path", "pathname", "Path", "request_uri" ->
          CodeValues.string(PartialString.of("/").plus(CodeValues.HOLE));
      default -> CodeValue.UNKNOWN;
    };
  }
}
