package dev.hostgate.agent.tool;

import com.google.common.base.Splitter;
import dev.hostgate.agent.tool.ToolUse.NewText;
import dev.hostgate.call.BadInputException;
import dev.hostgate.document.DocumentNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An entry of {@code tools.json}, which turns a call's arguments into what the call does. */
record KnownTool(DocumentNode entry) {
  /** For each of these keys in the entry, a call must have one of the fields that are listed. */
  private static final List<String> REQUIRED =
      List.of("read", "write", "remove", "patch", "fetch", "fetchIn", "bash", "command");

  /** Tells whether the arguments are those that the entry describes. */
  boolean fits(DocumentNode input) {
    List<String> named = REQUIRED.stream().filter(role -> entry.get(role).isPresent()).toList();
    return named.isEmpty() || named.stream().anyMatch(role -> !texts(role, input).isEmpty());
  }

  boolean runsBash(DocumentNode input) {
    return !texts("bash", input).isEmpty();
  }

  List<ToolUse> uses(DocumentNode input) throws BadInputException {
    List<ToolUse> uses = new ArrayList<>();
    texts("read", input).forEach(path -> uses.add(new ToolUse.Read(path)));
    for (String folder : folders("list", input)) {
      uses.add(new ToolUse.Read(folder));
      texts("patterns", input).forEach(pattern -> uses.add(new ToolUse.Find(folder, pattern)));
    }
    if (entry.get("search").isPresent()) {
      String pattern = input.get("pattern").textOr("");
      uses.add(
          new ToolUse.Search(folders("search", input), pattern, SearchFilter.of(entry, input)));
    }
    texts("write", input).forEach(path -> uses.add(write(path, input)));
    texts("remove", input).forEach(path -> uses.add(new ToolUse.Remove(path)));
    for (String patch : texts("patch", input)) {
      uses.addAll(PatchFormat.uses(patch));
    }
    if (entry.get("patch").isPresent() && uses.isEmpty()) {
      throw new BadInputException("the patch names no file");
    }
    texts("fetch", input).forEach(url -> uses.add(new ToolUse.Fetch(url)));
    for (String text : texts("fetchIn", input)) {
      ToolUrls.in(text).forEach(url -> uses.add(new ToolUse.Fetch(url)));
    }
    for (String command : texts("command", input)) {
      uses.add(new ToolUse.Code(command));
      uses.add(new ToolUse.Run(true));
    }
    return uses;
  }

  private ToolUse write(String path, DocumentNode input) {
    Set<String> described = new HashSet<>();
    entry.entries().values().forEach(fields -> described.addAll(fields.texts()));
    if (input.entries().entrySet().stream()
        .anyMatch(
            one ->
                !described.contains(one.getKey())
                    && one.getValue().type() != DocumentNode.Type.NULL)) {
      // Any other argument may change how the text is put in, as a line number does.
      return new ToolUse.Write(path, NewText.UNKNOWN, !field("old", input).textOr("").isEmpty());
    }
    boolean unescapes = entry.get("unescapes").isTrue();
    String content = field("content", input).text();
    if (content != null) {
      boolean exact = TextReplacement.isWrittenAsItIs(content, unescapes);
      return new ToolUse.Write(path, exact ? before -> content : NewText.UNKNOWN, false);
    }
    List<TextReplacement> edits = new ArrayList<>();
    for (DocumentNode edit :
        entry.get("edits").isPresent() ? field("edits", input).items() : List.of(input)) {
      String text = field("new", edit).text();
      if (text == null || !TextReplacement.isWrittenAsItIs(text, unescapes)) {
        return new ToolUse.Write(path, NewText.UNKNOWN, !field("old", edit).textOr("").isEmpty());
      }
      edits.add(
          new TextReplacement(field("old", edit).textOr(""), text, field("all", edit).isTrue()));
    }
    boolean needsFile = !edits.isEmpty() && !edits.get(0).old().isEmpty();
    return new ToolUse.Write(path, before -> TextReplacement.apply(edits, before), needsFile);
  }

  private DocumentNode field(String role, DocumentNode input) {
    return entry.get(role).isPresent()
        ? input.get(entry.get(role).textOr(""))
        : DocumentNode.MISSING;
  }

  private List<String> folders(String role, DocumentNode input) {
    List<String> folders = texts(role, input);
    return folders.isEmpty() && entry.get(role).isPresent() ? List.of(".") : folders;
  }

  private List<String> texts(String role, DocumentNode input) {
    List<String> texts = new ArrayList<>();
    for (String field : entry.get(role).texts()) {
      Stream<DocumentNode> values = Stream.of(input);
      for (String name : Splitter.on('.').split(field)) {
        values =
            name.equals("*")
                ? values.flatMap(KnownTool::leaves)
                : values.map(value -> value.get(name)).flatMap(KnownTool::spread);
      }
      values.forEach(value -> texts.addAll(value.texts()));
    }
    return texts;
  }

  private static Stream<DocumentNode> spread(DocumentNode value) {
    return value.type() == DocumentNode.Type.LIST ? value.items().stream() : Stream.of(value);
  }

  private static Stream<DocumentNode> leaves(DocumentNode value) {
    return value.type() == DocumentNode.Type.STRING
        ? Stream.of(value)
        : Stream.concat(value.items().stream(), value.entries().values().stream())
            .flatMap(KnownTool::leaves);
  }
}
