package dev.hostgate.tool.code.value;

import dev.hostgate.tool.api.ToolCall;

/** Bounds the work on one program's code. A unit is about one expression. */
public final class EvaluationBudget {
  private static final int UNITS = 100_000;
  private static final int UNITS_PER_STEP = 32;
  private static final int CHARACTERS_PER_UNIT = 64;

  private final ToolCall call;
  private int spent;
  private int charged;

  public EvaluationBudget(ToolCall call) {
    this.call = call;
  }

  public void spend(int units) {
    spent += units;
    if (spent > UNITS) {
      throw new EvaluationEndedException();
    }
    for (; charged + UNITS_PER_STEP <= spent; charged += UNITS_PER_STEP) {
      call.step();
    }
  }

  /** Charges for making or going through a value, by its size. */
  public void spendOn(CodeValue value) {
    if (value instanceof CodeValue.Scalar scalar) {
      spend(scalar.text().length() / CHARACTERS_PER_UNIT);
    } else if (value instanceof SequenceValue list) {
      spend(list.items().size());
    } else if (value instanceof CodeValue.OneOf choice) {
      spend(choice.options().size());
      choice.options().forEach(this::spendOn);
    }
  }

  /** Once half is spent, loops and repeated calls are cut short, so that later code is reached. */
  public boolean isLow() {
    return spent > UNITS / 2;
  }
}
