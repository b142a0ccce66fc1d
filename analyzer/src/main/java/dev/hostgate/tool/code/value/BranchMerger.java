package dev.hostgate.tool.code.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs both sides of a choice from the same state, and keeps what either may have assigned. */
public final class BranchMerger {
  private record Slot(FieldMap owner, String name) {
    @Nullable CodeValue get() {
      return owner.values.get(name);
    }
  }

  private record Change(Slot slot, @Nullable CodeValue before) {}

  private final List<Change> journal = new ArrayList<>();
  private final EvaluationBudget budget;
  private int depth;

  public BranchMerger(EvaluationBudget budget) {
    this.budget = budget;
  }

  public void set(FieldMap owner, String name, CodeValue value) {
    CodeValue before = owner.values.put(name, value);
    if (depth > 0) {
      journal.add(new Change(new Slot(owner, name), before));
    }
  }

  public void either(Runnable first, Runnable second) {
    Map<Slot, CodeValue> one = runAndUndo(first);
    Map<Slot, CodeValue> other = runAndUndo(second);
    one.forEach(
        (slot, value) -> {
          CodeValue alternative = other.remove(slot);
          merge(slot, alternative == null ? slot.get() : alternative, value);
        });
    other.forEach((slot, value) -> merge(slot, slot.get(), value));
  }

  private void merge(Slot slot, @Nullable CodeValue alternative, CodeValue value) {
    budget.spend(1);
    set(slot.owner(), slot.name(), CodeValues.either(alternative, value));
  }

  private Map<Slot, CodeValue> runAndUndo(Runnable side) {
    int start = journal.size();
    depth++;
    side.run();
    depth--;
    Map<Slot, CodeValue> assigned = new LinkedHashMap<>();
    while (journal.size() > start) {
      Change change = journal.remove(journal.size() - 1);
      Slot slot = change.slot();
      CodeValue after =
          change.before() == null
              ? slot.owner().values.remove(slot.name())
              : slot.owner().values.put(slot.name(), change.before());
      if (after != null) {
        assigned.putIfAbsent(slot, after);
      }
    }
    return assigned;
  }
}
