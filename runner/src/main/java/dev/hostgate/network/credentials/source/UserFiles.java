package dev.hostgate.network.credentials.source;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DecodedText;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.network.credentials.WritableLocations;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The user's own variables and files, as hostgate or the agent was started with them. Neither a
 * command's assignments nor a file that a command can write is among them.
 */
final class UserFiles {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^${}]+)}");

  private final Workspace disk;
  private final Path home;
  private final WritableLocations writable;
  private final Set<String> faults = new LinkedHashSet<>();

  UserFiles(PolicyContext policyContext) {
    disk = policyContext.workspace();
    home = policyContext.hostgatePaths().home();
    writable = new WritableLocations(policyContext);
  }

  Path home() {
    return home;
  }

  WritableLocations writable() {
    return writable;
  }

  Map<String, String> variables() {
    return disk.ownEnvironment();
  }

  /** Returns a variable's value, which is empty if it is not set. */
  String variable(String name) {
    return variables().getOrDefault(name, "").strip();
  }

  /** Returns the path that a setting's value names, with a leading ~ expanded. */
  Path path(String written) {
    String text = written.replace('\0', ' ');
    return text.startsWith("~/")
        ? home.resolve(StringUtils.stripStart(text.substring(2), "/"))
        : Path.of(disk.cwd()).resolve(text);
  }

  /** Returns the path in a variable, or else the usual one. */
  Path pathIn(String variable, Path usual) {
    return variable(variable).isEmpty() ? usual : path(variable(variable));
  }

  Path configHome() {
    return pathIn("XDG_CONFIG_HOME", home.resolve(".config"));
  }

  /** Returns how a note or the log names a file. */
  String name(Path file) {
    return file.startsWith(home) ? "~/" + home.relativize(file) : file.toString();
  }

  /** Returns a file's text, which is empty if it is missing or may not be used. */
  String text(Path file) {
    if (!isUsable(file)) {
      return "";
    }
    try {
      return new DecodedText(disk.read(file.toString())).text();
    } catch (IOException e) {
      fault(name(file) + " is not used for lending, since it cannot be read");
      return "";
    }
  }

  DocumentNode data(Path file, DocumentFormat format) {
    String text = text(file);
    try {
      return text.isBlank() ? DocumentNode.MISSING : format.parse(text, name(file));
    } catch (MalformedDocumentException e) {
      fault(name(file) + " is not used for lending, since it is not valid " + format);
      return DocumentNode.MISSING;
    }
  }

  /** Returns the files among these values of settings that exist and may be used. */
  List<Path> files(List<String> values) {
    return values.stream()
        .filter(value -> !value.isBlank())
        .map(this::path)
        .filter(this::isUsable)
        .toList();
  }

  private boolean isUsable(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    if (writable.has(file)) {
      fault(name(file) + " is not used for lending, since sandboxed commands can write there");
      return false;
    }
    return true;
  }

  /**
   * Replaces each <code>${…}</code>. The result is empty if one has no value, so that the reference
   * itself is never taken for a secret.
   */
  static String expand(String text, Function<String, @Nullable String> values) {
    StringBuilder result = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      String value = values.apply(reference.group(1));
      if (value == null) {
        return "";
      }
      reference.appendReplacement(result, Matcher.quoteReplacement(value));
    }
    return reference.appendTail(result).toString().strip();
  }

  /** Does so for npm's <code>${NAME?}</code> and Yarn's <code>${NAME:-default}</code> too. */
  String expandVariables(String text) {
    return expand(
        text,
        body -> {
          int mark = CharMatcher.anyOf("?:-").indexIn(body);
          String value = variables().get(mark < 0 ? body : body.substring(0, mark));
          boolean unset = value == null || (value.isEmpty() && body.startsWith(":", mark));
          return mark >= 0 && unset ? StringUtils.substringAfter(body, "-") : value;
        });
  }

  /** Records why something could not be used. The sentence must not quote a file or a helper. */
  void fault(String sentence) {
    faults.add(sentence);
  }

  List<String> faults() {
    return List.copyOf(faults);
  }
}
