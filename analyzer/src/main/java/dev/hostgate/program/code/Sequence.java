package dev.hostgate.program.code;

import java.util.ArrayList;
import java.util.List;

/** A list, tuple or set. It holds whatever was added on any branch. */
final class Sequence implements CodeValue {
  private static final int MAX_ITEMS = 1000;

  private final List<CodeValue> items = new ArrayList<>();

  /** Whether these are the words of the command line, so that no other can be among them. */
  private boolean commandLine;

  Sequence(List<? extends CodeValue> first) {
    addAll(first);
  }

  static Sequence of(CodeValue... items) {
    return new Sequence(List.of(items));
  }

  static Sequence ofCommandLine(List<CodeValue> words) {
    Sequence list = new Sequence(words);
    list.commandLine = true;
    return list;
  }

  Sequence slice(int start, int end) {
    Sequence part = new Sequence(items.subList(start, end));
    part.commandLine = commandLine;
    return part;
  }

  /** Returns the length, which is known only for the command line. */
  CodeValue size() {
    return commandLine ? new ArgumentCount(items.size()) : UNKNOWN;
  }

  /** Tells whether a word is in the list, which is known only for the command line. */
  CodeValue contains(CodeValue word) {
    if (!commandLine || CodeValues.known(word) == null) {
      return UNKNOWN;
    }
    return items.stream().anyMatch(item -> CodeValues.text(item).is(CodeValues.text(word).chars()))
        ? Constant.TRUE
        : Constant.FALSE;
  }

  List<CodeValue> items() {
    return items;
  }

  void addAll(List<? extends CodeValue> more) {
    commandLine = false;
    items.addAll(List.copyOf(more.subList(0, Math.min(more.size(), MAX_ITEMS - items.size()))));
  }

  /** Returns an item; a negative index counts from the end. */
  CodeValue get(int index) {
    int at = index < 0 ? items.size() + index : index;
    return at >= 0 && at < items.size() ? items.get(at) : Constant.NULL;
  }
}
