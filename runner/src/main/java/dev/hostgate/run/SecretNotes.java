package dev.hostgate.run;

import com.google.common.collect.Iterables;
import dev.hostgate.Decision;
import dev.hostgate.Verdict;
import dev.hostgate.network.credentials.source.RunCredentials;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.CommandEnvironment;
import dev.hostgate.redaction.FileMask;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.redaction.ReadRules;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.workspace.KeyUse;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Explains which credentials a command seems to want but will not find in the sandbox. */
final class SecretNotes {
  private static final int MAX_NAMED = 4;
  private static final String SSH = "ssh";

  private SecretNotes() {}

  static List<String> on(
      CommandRunner.Request request,
      Verdict verdict,
      PolicyContext policyContext,
      MaskedWorkspace view,
      boolean predictsReads) {
    String command = request.command();
    List<String> notes = new ArrayList<>();
    CommandEnvironment environment = view.commandEnvironment();
    SortedSet<String> variables = new TreeSet<>(environment.removedIn(command));
    variables.addAll(view.mentions().keySet());
    boolean on = verdict.decision() == Decision.ON;
    if (!variables.isEmpty()) {
      notes.add(
          "the sandbox removed %s from the environment; to pass one, use --env %s or env.pass"
              .formatted(some(variables), variables.first()));
    }
    if (!variables.isEmpty() && on && !verdict.hosts().isEmpty()) {
      notes.add(
          "to lend one without showing it, %s: hostgate auth allow --env %s HOST"
              .formatted(request.byAgent() ? "ask the user to run" : "run", variables.first()));
    }
    notes.addAll(
        new IgnoredProjectKeys(policyContext).forVariables(wanted(variables, verdict, view)));
    // The lending of keys has notes of its own.
    boolean logsIn = view.keyUses().stream().anyMatch(by -> by.use() instanceof KeyUse.SshLogin);
    SortedSet<String> hidden = new TreeSet<>();
    for (FileMask mask :
        Iterables.filter(view.consulted(), one -> !RunCredentials.lendsFor(one.reason()))) {
      // With the network off, a tool did not get as far as needing its credentials.
      if ((on || verdict.hosts().isEmpty()) && !(logsIn && mask.reason().equals(SSH))) {
        hidden.add(mask.path());
      }
    }
    for (FileMask mask : view.masks()) {
      if (mask.kind() != FileMask.Kind.SHOWN && isNamed(mask, command, policyContext)) {
        hidden.add(mask.path());
      }
    }
    if (predictsReads && !hidden.isEmpty()) {
      notes.add(
          "the sandbox hides the secrets in %s; %s can show a file"
              .formatted(some(hidden), ReadRules.ALLOW));
    }
    return notes;
  }

  /** Code that the analysis could not read may want any variable that a project's file passes. */
  private static List<String> wanted(
      SortedSet<String> named, Verdict verdict, MaskedWorkspace view) {
    return verdict.opaque().isEmpty() ? List.copyOf(named) : view.commandEnvironment().removed();
  }

  /**
   * Tells whether the command names the file. The analysis skips files that cannot affect a
   * destination.
   */
  private static boolean isNamed(FileMask mask, String command, PolicyContext policyContext) {
    for (String base :
        List.of(
            policyContext.hostgatePaths().home() + "/", policyContext.workspace().cwd() + "/")) {
      if (mask.path().startsWith(base) && command.contains(mask.path().substring(base.length()))) {
        return true;
      }
    }
    return mask.path().length() > 1 && command.contains(mask.path());
  }

  private static String some(SortedSet<String> names) {
    String first =
        String.join(", ", new ArrayList<>(names).subList(0, Math.min(MAX_NAMED, names.size())));
    return names.size() > MAX_NAMED ? first + " and more" : first;
  }
}
