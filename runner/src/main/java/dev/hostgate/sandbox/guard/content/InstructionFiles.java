package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentNode;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the skills, commands and subagents that only instruct a model from those that do more. */
public final class InstructionFiles {
  private static final Set<String> PLAIN_TOML_KEYS =
      Set.of(
          "prompt",
          "description",
          "name",
          "developer_instructions",
          "model",
          "model_reasoning_effort");

  /** Claude Code's inline and fenced forms, and Gemini's. */
  private static final Pattern SHELL = Pattern.compile("!`[^`]++`|(?:```|~~~)[ \\t]*+!|!\\{");

  /** These are replaced, perhaps by nothing, before the agent looks for shell. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\$(?:\\w++(?:\\[\\d++\\])?|\\{\\w++\\})");

  private InstructionFiles() {}

  /**
   * Tells whether the file declares hooks, MCP servers, a permission mode or pre-approved tools, or
   * holds shell that the agent runs as it loads the file. So does any file that cannot be read with
   * certainty. A name that ends in ".toml" means TOML, and any other Markdown.
   */
  public static boolean runsCode(String fileName, byte[] text) {
    if (Ascii.toLowerCase(fileName).endsWith(".toml")) {
      return tomlRunsCode(text);
    }
    String markdown = new String(text, UTF_8);
    // A NUL may mean UTF-16, which some agents decode.
    return markdown.indexOf('\0') >= 0 || hasShell(markdown) || !FrontMatter.isPlain(markdown);
  }

  private static boolean tomlRunsCode(byte[] bytes) {
    String text = StrictDocuments.decode(bytes);
    DocumentNode root = text == null ? null : StrictDocuments.toml(text);
    return root == null
        || !PLAIN_TOML_KEYS.containsAll(root.entries().keySet())
        || root.entries().values().stream()
            .anyMatch(
                value ->
                    value.type() != DocumentNode.Type.STRING || value.textOr("").contains("!{"));
  }

  private static boolean hasShell(String text) {
    return SHELL.matcher(text).find()
        || SHELL.matcher(PLACEHOLDER.matcher(text).replaceAll("")).find();
  }
}
