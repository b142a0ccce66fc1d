package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.document.ScalarPositions;
import dev.hostgate.document.YamlReader;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Reads the shell blocks of Markdown, its inline commands, and what its front matter runs. */
final class MarkdownReader extends AbstractVisitor {
  private static final Parser PARSER =
      Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES).build();

  private static final Set<String> SCRIPTS =
      Set.of("bash", "sh", "shell", "zsh", "ksh", "shellscript", "shell-script", "!");
  private static final Set<String> SESSIONS =
      Set.of("console", "terminal", "shell-session", "shellsession", "sh-session", "bash-session");
  private static final Set<String> PLAIN = Set.of("", "text", "txt", "plain", "plaintext");
  private static final Set<String> OTHER_SHELLS =
      Set.of("fish", "powershell", "pwsh", "ps1", "cmd", "bat", "batch");
  private static final Pattern LANGUAGE = Pattern.compile("[{.\\s]*+([\\w!-]*+)");
  private static final Pattern FRONT_MATTER = Pattern.compile("(?s)---\\n(.*?\\n)---(?:\\n|$)");
  private static final Pattern RUNS_COMMANDS = Pattern.compile("(?m)^(?:hooks|mcpServers):");
  private static final Pattern IMPORT = Pattern.compile("(?<!\\S)@([\\w./-]+\\.md)\\b");
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          "(?i)\\b(?:never|do not|don't|must not|avoid|instead of)\\b(?! forget)[^.,;:\\n]*+\\z");
  private static final int MAX_CLAUSE = 60;

  private final AutomationFile automation;
  private final List<Snippet> lines;
  private final List<EmbeddedScript> pieces = new ArrayList<>();
  private final boolean isSkill;

  private MarkdownReader(AutomationFile automation) {
    this.automation = automation;
    this.lines = automation.whole().lines();
    this.isSkill = Ascii.toLowerCase("/" + automation.path()).endsWith("/skill.md");
  }

  static void read(AutomationFile automation) throws MalformedDocumentException {
    String text = automation.text();
    Matcher front = FRONT_MATTER.matcher(text);
    boolean hasFront = front.lookingAt();
    boolean workflow = ("/" + automation.path()).contains("/.github/workflows/");
    if (workflow && !hasFront) {
      // It is a page about the workflows.
      return;
    }
    if (hasFront && (workflow || RUNS_COMMANDS.matcher(front.group(1)).find())) {
      for (DocumentNode settings : YamlReader.all(text.substring(0, front.end(1)), "")) {
        AgentSettingsReader.read(automation, settings);
        new WorkflowReader(automation, settings).read();
      }
    }
    MarkdownReader reader = new MarkdownReader(automation);
    if (reader.isSkill) {
      automation.include("**.md", FileKind.MARKDOWN);
      CodeFileReader.extensions()
          .forEach(extension -> automation.include("**." + extension, FileKind.CODE));
    }
    PARSER.parse(text).accept(reader);
    automation.add(reader.pieces);
  }

  @Override
  public void visit(FencedCodeBlock block) {
    Matcher info = LANGUAGE.matcher(Objects.requireNonNullElse(block.getInfo(), ""));
    String language = info.lookingAt() ? Ascii.toLowerCase(info.group(1)) : "";
    if (SCRIPTS.contains(language)
        || SESSIONS.contains(language)
        || PLAIN.contains(language)
        || OTHER_SHELLS.contains(language)) {
      block(block.getSourceSpans(), 1, block.getLiteral(), language);
    }
  }

  @Override
  public void visit(IndentedCodeBlock block) {
    block(block.getSourceSpans(), 0, block.getLiteral(), "");
  }

  @Override
  public void visit(Code span) {
    int start = span.getSourceSpans().get(0).getInputIndex();
    String text = automation.text();
    // After a word, the mark ends a sentence.
    boolean runs =
        text.startsWith("!", start - 1)
            && (start == 1 || !Character.isLetterOrDigit(text.charAt(start - 2)));
    String literal = span.getLiteral();
    if (!runs && !isAdvised(literal, start)) {
      return;
    }
    while (text.startsWith("`", start)) {
      start++;
    }
    Snippet code =
        TranscriptReader.withoutPlaceholders(
            ScalarPositions.locate(text, start, literal, ScalarPositions.Spelling.LITERAL));
    if (runs) {
      add(code);
    } else {
      automation.inlineCommands().add(EmbeddedScript.isolated("", code));
    }
  }

  /** Tells whether inline code is a command, and not one that its sentence forbids. */
  private boolean isAdvised(String code, int start) {
    String before = automation.text().substring(Math.max(0, start - MAX_CLAUSE), start);
    return code.contains(" ")
        && ShellTexts.startsWithProgram(code)
        && !FORBIDDEN.matcher(before).find();
  }

  /** An agent follows a skill's links, also out of its folder. */
  @Override
  public void visit(Link link) {
    String path = StringUtils.substringBefore(link.getDestination(), '#').replace("%20", " ");
    if (isSkill && path.endsWith(".md") && !path.contains(":")) {
      automation.include(path, FileKind.MARKDOWN);
    }
    visitChildren(link);
  }

  /** Claude Code and Gemini CLI put a file in the place of {@code @path}. */
  @Override
  public void visit(Text prose) {
    IMPORT
        .matcher(prose.getLiteral())
        .results()
        .forEach(use -> automation.include(use.group(1), FileKind.MARKDOWN));
  }

  private void block(List<SourceSpan> spans, int skipped, String literal, String language) {
    List<Snippet> content = new ArrayList<>();
    int index = spans.get(0).getLineIndex() + skipped;
    for (String line : literal.lines().toList()) {
      // A list or a block quote removes characters only from the start of a line.
      Snippet source = lines.get(Math.min(index++, lines.size() - 1));
      content.add(source.from(Math.max(0, source.length() - line.length())));
    }
    if (content.isEmpty()) {
      return;
    }
    Snippet last = content.get(content.size() - 1);
    automation.addBlock(spans.get(0).getInputIndex(), last.offset(last.length()));
    if (OTHER_SHELLS.contains(language)) {
      Snippet code = TranscriptReader.withoutPlaceholders(Snippet.join("\n", content));
      automation.add(automation.commandsInOtherShell("", code));
      return;
    }
    TranscriptReader.commands(content, SCRIPTS.contains(language), SESSIONS.contains(language))
        .forEach(this::add);
  }

  /**
   * Someone who follows the text keeps the variables from one block to the next, but starts each at
   * the root.
   */
  private void add(Snippet code) {
    pieces.add(new EmbeddedScript(ShellTexts.cd(AutomationFile.ROOT), code, false, null));
  }
}
