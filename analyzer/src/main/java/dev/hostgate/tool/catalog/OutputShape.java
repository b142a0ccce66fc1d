package dev.hostgate.tool.catalog;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.regex.Pattern;

/**
 * A program that prints something unknown but of known shape, which is then safe unquoted. The
 * entry's {@code word} and {@code number} are regular expressions for the arguments, joined by
 * blanks, with which it prints one word or one integer.
 */
public final class OutputShape implements ToolModel {
  private static final int MAX_LENGTH = 100;

  private final Pattern word;
  private final Pattern number;

  public OutputShape(DocumentNode entry) {
    this.word = Pattern.compile(entry.get("word").textOr("(?!)"));
    this.number = Pattern.compile(entry.get("number").textOr("(?!)"));
  }

  /** Returns a model that also prints what its entry's patterns say, if the entry has any. */
  static ToolModel addedTo(ToolModel model, DocumentNode entry) {
    if (model instanceof OutputShape
        || !(entry.get("word").isPresent() || entry.get("number").isPresent())) {
      return model;
    }
    OutputShape shape = new OutputShape(entry);
    return call -> {
      model.analyse(call);
      shape.analyse(call);
    };
  }

  @Override
  public void analyse(ToolCall call) {
    String args = PartialString.join(" ", call.args()).chars();
    if (args.length() > MAX_LENGTH) {
      return;
    }
    boolean numeric = number.matcher(args).matches();
    if (numeric || word.matcher(args).matches()) {
      Hole hole = numeric ? Hole.NUMBER : Hole.WORD;
      call.print(PartialString.unknown(hole, "the output of " + call.program()).plus("\n"));
    }
  }
}
