package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.SessionStore;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A person's consent to one run: grants for a single command, and questions at the terminal. */
public final class RunConsent {
  private final PrintStream err;
  private final boolean atTerminal;
  private boolean approved;

  /** {@code atTerminal} tells whether a person can be asked. */
  public RunConsent(boolean atTerminal, PrintStream err) {
    this.atTerminal = atTerminal;
    this.err = err;
  }

  /**
   * Uses up the session's grant for this command, if any. Of several runs at once, only one gets
   * it.
   */
  public void claimGrant(PolicyContext policyContext, String command)
      throws IOException, SettingsException {
    if (!policyContext.isGrantedOnce(command) || InsideSandbox.isInside()) {
      return;
    }
    SessionSettings.Once grant = new SessionSettings.Once(command, policyContext.workspace().cwd());
    SessionSettings before =
        SessionStore.change(
            policyContext.hostgatePaths(),
            now -> {
              List<SessionSettings.Once> rest = new ArrayList<>(now.once());
              rest.remove(grant);
              return now.withOnce(rest);
            });
    if (before.once().contains(grant)) {
      approved = true;
      say("a person approved this one run with the whole network");
    }
  }

  /** Tells whether a person has given this run the whole network. */
  public boolean isApproved() {
    return approved;
  }

  /** Returns the question that a person should be asked about the verdict, or null. */
  public @Nullable NetworkQuestion question(Verdict verdict, PolicyContext policyContext) {
    return atTerminal && !InsideSandbox.isInside()
        ? NetworkQuestion.about(verdict, policyContext)
        : null;
  }

  /** Tells whether a person is to be asked while a connection waits. */
  public boolean asksAtConnection(PolicyContext policyContext) {
    SandboxSettings settings = policyContext.sandbox();
    return atTerminal
        && settings.mode().value() == SandboxSettings.Mode.FILTER
        && settings.askOnBlockedHost().value()
        && !settings.allowManagedDomainsOnly().value()
        && !InsideSandbox.isInside();
  }

  /**
   * Carries out the answer that was typed, and reports it. The settings must be read again
   * afterwards.
   *
   * @param now the question that would be asked now, since files may have changed while the person
   *     was reading
   */
  public void applyAnswer(
      NetworkQuestion question,
      String typed,
      @Nullable NetworkQuestion now,
      PolicyContext policyContext)
      throws IOException, SettingsException {
    if (now == null) {
      return;
    } else if (!now.equals(question)) {
      say("the answer does not count, since the command's destinations changed in the meantime");
      return;
    }
    String answer = typed.strip().toLowerCase(Locale.ROOT);
    List<String> entries = question.entries();
    Grants grants = new Grants(policyContext);
    boolean yes = Grants.isOneOf(answer, "yes");
    if (entries.isEmpty() && (yes || Grants.isOneOf(answer, "once"))) {
      approved = true;
      decided(List.of("This one run has the whole network."));
    } else if (!entries.isEmpty() && (yes || Grants.isOneOf(answer, "session"))) {
      decided(grants.allow(entries, GrantDuration.SESSION));
    } else if (!entries.isEmpty() && Grants.isOneOf(answer, "forever")) {
      decided(grants.allow(entries, GrantDuration.FOREVER));
    } else if (!Grants.isOneOf(answer, "deny", "no")) {
      String what = answer.isEmpty() ? "there was no answer" : "that is none of the answers";
      say(what + ", which means no");
    } else if (entries.isEmpty()) {
      decided(List.of("This command gets no network."));
    } else {
      decided(grants.deny(entries, GrantDuration.SESSION));
    }
  }

  private void decided(List<String> report) {
    say("a person decided: " + String.join(" ", report));
  }

  private void say(String text) {
    err.println("hostgate: " + Printable.escape(text));
  }
}
