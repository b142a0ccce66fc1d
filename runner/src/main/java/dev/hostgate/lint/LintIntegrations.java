package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hostgate.document.DecodedText;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files with which GitHub or pre-commit runs lint. */
public final class LintIntegrations {
  public static final String WORKFLOW = ".github/workflows/hostgate.yml";
  public static final String PRE_COMMIT = ".pre-commit-config.yaml";

  private static final String HOOK_ID = "hostgate-lint";
  private static final String HOOK =
      """
      - repo: local
        hooks:
          - id: hostgate-lint
            name: hostgate lint
            entry: hostgate lint
            language: system
            pass_filenames: false
            always_run: true
      """;

  /** The key, its line end, and the indent of its first item, if it has one. */
  private static final Pattern REPOS =
      Pattern.compile(
          "(?m)^(?:\\xEF\\xBB\\xBF)?repos:[^\\[\\r\\n]*+(\\r?\\n)(?=(?:\\s*+#.*+)*+\\s*?^( *)-|)");

  private LintIntegrations() {}

  /** {@code action} is {@code OWNER/REPOSITORY@COMMIT}. */
  public static String workflow(String action) {
    return """
        name: hostgate
        on: [push, pull_request]
        permissions:
          contents: read
        jobs:
          lint:
            runs-on: ubuntu-latest
            steps:
              - uses: actions/checkout@v4
              - uses: %s
        """
        .formatted(action);
  }

  /** Returns pre-commit's configuration with lint as its first hook, and every other byte kept. */
  public static byte[] withHook(byte[] configuration) throws IOException {
    if (hasHook(configuration)) {
      return configuration;
    }
    // Each byte is one character here, so it stays whatever the file's encoding is.
    String text = configuration.length == 0 ? "repos:\n" : new String(configuration, ISO_8859_1);
    Matcher repos = REPOS.matcher(text);
    if (repos.find()) {
      int indent = repos.group(2) == null ? 2 : repos.group(2).length();
      String hook = HOOK.indent(indent).replace("\n", repos.group(1));
      byte[] changed =
          new StringBuilder(text).insert(repos.end(), hook).toString().getBytes(ISO_8859_1);
      if (hasHook(changed)) {
        return changed;
      }
    }
    throw new IOException(
        PRE_COMMIT + " has no list 'repos' with an item a line: add the hook yourself");
  }

  private static boolean hasHook(byte[] configuration) throws IOException {
    try {
      DocumentNode top =
          DocumentFormat.YAML.parse(new DecodedText(configuration).text(), PRE_COMMIT);
      return top.get("repos").items().stream()
          .flatMap(repository -> repository.get("hooks").items().stream())
          .anyMatch(hook -> hook.get("id").textOr("").equals(HOOK_ID));
    } catch (MalformedDocumentException e) {
      throw new IOException(PRE_COMMIT + " was left as it is: " + e.getMessage(), e);
    }
  }
}
