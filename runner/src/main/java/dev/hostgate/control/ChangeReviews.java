package dev.hostgate.control;

import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.guard.ChangeReview;
import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.sandbox.guard.HeldChanges;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a person through the held changes of one project. */
public record ChangeReviews(
    HostgatePaths hostgatePaths, TerminalDialogue dialogue, Prompter prompter) {
  private static final String QUESTION = "[a]pply, [r]eject, or Enter to decide later?";
  private static final String QUESTION_WITH_REST =
      "[a]pply, [r]eject, see [e]verything left and answer once, or Enter to decide later?";

  /** A change whose diff has been shown. The review is null if it cannot be applied. */
  private record Shown(HeldChange change, @Nullable ChangeReview review) {}

  /** Returns whether all went well. */
  public boolean run() throws IOException {
    dialogue.say(ChangeReview.catchUp(hostgatePaths));
    HeldChanges.Listing listing = new HeldChanges(hostgatePaths.stateFolder()).list();
    listing.faults().forEach(dialogue::sayError);
    List<HeldChange> own = new ArrayList<>();
    Set<String> others = new LinkedHashSet<>();
    for (HeldChange change : listing.changes()) {
      if (change.isOf(hostgatePaths.project()) || !Files.isDirectory(change.project())) {
        own.add(change);
      } else {
        others.add(
            "Another project has held changes: hostgate review --cwd "
                + Printable.shellQuote(change.project().toString()));
      }
    }
    if (own.isEmpty()) {
      dialogue.say("No change is held in this project.");
    }
    boolean well = listing.faults().isEmpty();
    for (int at = 0; at < own.size(); ) {
      List<Shown> shown = new ArrayList<>(List.of(show(own, at++)));
      boolean more = at < own.size();
      String answer = prompter.answer(more ? QUESTION_WITH_REST : QUESTION, "ar");
      if (more && Grants.isOneOf(answer, "everything")) {
        while (at < own.size()) {
          shown.add(show(own, at++));
        }
        answer = prompter.answer("For all %d: %s".formatted(shown.size(), QUESTION), "ar");
      }
      for (Shown one : shown) {
        try {
          applyAnswer(one, answer);
        } catch (IOException e) {
          dialogue.sayError(String.valueOf(e.getMessage()));
          well = false;
        }
      }
    }
    dialogue.say(List.copyOf(others));
    return well;
  }

  void review(HeldChange change) throws IOException {
    Shown shown = show(change);
    applyAnswer(shown, prompter.answer(QUESTION, shown.review() == null ? "r" : "ar"));
  }

  private Shown show(List<HeldChange> all, int at) throws IOException {
    String file = Printable.shellQuote(all.get(at).file().toString());
    dialogue.say("Held change %d of %d: %s".formatted(at + 1, all.size(), file));
    return show(all.get(at));
  }

  private Shown show(HeldChange change) throws IOException {
    String maker = change.program().isEmpty() ? "" : " by " + change.program();
    dialogue.say("  Made%s at %s. It %s.".formatted(maker, change.time(), change.reason()));
    HeldChanges store = new HeldChanges(hostgatePaths.stateFolder());
    ChangeReview review = null;
    try {
      review = new ChangeReview(store, change);
      for (String line : review.diff()) {
        dialogue.say("  " + line.replace("\t", "    "));
      }
    } catch (IOException e) {
      dialogue.say("  It cannot be applied: " + e.getMessage());
    }
    return new Shown(change, review);
  }

  private void applyAnswer(Shown shown, String answer) throws IOException {
    HeldChange change = shown.change();
    ChangeReview review = shown.review();
    if (review != null && Grants.isOneOf(answer, "apply", "yes")) {
      review.apply().forEach(dialogue::sayError);
      dialogue.say("Applied.");
    } else if (Grants.isOneOf(answer, "reject", "no", "drop")) {
      ChangeReview.drop(new HeldChanges(hostgatePaths.stateFolder()), change)
          .forEach(dialogue::sayError);
      dialogue.say(
          change.inIndex() ? "Rejected. git now shows your file as changed." : "Rejected.");
    } else {
      dialogue.say((answer.isEmpty() ? "" : "That is none of the answers. ") + "Left waiting.");
    }
  }
}
