package dev.hostgate.tool.code.value;

import java.util.ArrayList;
import java.util.List;

/** A list, tuple or set. It holds whatever was added on any branch. */
public final class SequenceValue implements CodeValue {
  private static final int MAX_ITEMS = 1000;

  private final List<CodeValue> items = new ArrayList<>();

  /** Whether these are the words of the command line, so that no other can be among them. */
  private boolean commandLine;

  public SequenceValue(List<? extends CodeValue> first) {
    addAll(first);
  }

  public static SequenceValue of(CodeValue... items) {
    return new SequenceValue(List.of(items));
  }

  public static SequenceValue ofCommandLine(List<CodeValue> words) {
    SequenceValue list = new SequenceValue(words);
    list.commandLine = true;
    return list;
  }

  public SequenceValue slice(int start, int end) {
    SequenceValue part = new SequenceValue(items.subList(start, end));
    part.commandLine = commandLine;
    return part;
  }

  /** Returns the length, which is known only for the command line. */
  public CodeValue size() {
    return commandLine ? new ArgumentCount(items.size()) : UNKNOWN;
  }

  /** Tells whether a word is in the list, which is known only for the command line. */
  public CodeValue contains(CodeValue word) {
    if (!commandLine || CodeValues.known(word) == null) {
      return UNKNOWN;
    }
    return items.stream().anyMatch(item -> CodeValues.text(item).is(CodeValues.text(word).chars()))
        ? Constant.TRUE
        : Constant.FALSE;
  }

  public List<CodeValue> items() {
    return items;
  }

  public void addAll(List<? extends CodeValue> more) {
    commandLine = false;
    items.addAll(List.copyOf(more.subList(0, Math.min(more.size(), MAX_ITEMS - items.size()))));
  }

  /** Returns an item; a negative index counts from the end. */
  public CodeValue get(int index) {
    int at = index < 0 ? items.size() + index : index;
    return at >= 0 && at < items.size() ? items.get(at) : Constant.NULL;
  }
}
