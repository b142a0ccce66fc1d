package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.value.Snippet;

/** Reads a custom command of Gemini CLI, whose prompt runs what stands in {@code !{…}}. */
final class GeminiCommandReader {
  private GeminiCommandReader() {}

  static void read(AutomationFile automation, DocumentNode top) throws MalformedDocumentException {
    Snippet prompt = top.get("prompt").snippet();
    if (prompt == null) {
      return;
    }
    String text = prompt.chars();
    for (int start = text.indexOf("!{"); start >= 0; ) {
      int end = start + 2;
      // Gemini counts braces, whatever quotes stand around them.
      for (int depth = 1; end < text.length(); end++) {
        depth += text.charAt(end) == '{' ? 1 : text.charAt(end) == '}' ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
      automation.add(
          EmbeddedScript.isolated(
              "", TranscriptReader.withoutPlaceholders(prompt.slice(start + 2, end))));
      start = text.indexOf("!{", end);
    }
    // The rest of the prompt is instructions, as in any other command.
    MarkdownReader.read(automation);
  }
}
