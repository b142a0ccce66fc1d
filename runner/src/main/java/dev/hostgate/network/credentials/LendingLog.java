package dev.hostgate.network.credentials;

import com.google.common.base.Throwables;
import dev.hostgate.net.Endpoint;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records what one run does with the credentials that it is lent. It never records a secret. */
public final class LendingLog {
  private static final int MAX_ITEMS = 200;

  private final HostgatePaths hostgatePaths;
  private final Function<Endpoint, String> programs;
  private final Set<String> uses = new HashSet<>();
  private final Set<String> always = new LinkedHashSet<>();
  private final Set<String> onFailure = new LinkedHashSet<>();

  /** {@code programs} gives the one that has last used a destination. */
  public LendingLog(HostgatePaths hostgatePaths, Function<Endpoint, String> programs) {
    this.hostgatePaths = hostgatePaths;
    this.programs = programs;
  }

  void used(Endpoint target, String credential) {
    used(target, programs.apply(target), credential);
  }

  /** Writes a line to the log, once in a run for each host, program and credential. */
  public synchronized void used(Endpoint target, String program, String credential) {
    if (uses.size() < MAX_ITEMS && uses.add(target + " " + program + " " + credential)) {
      DecisionLog.append(
          hostgatePaths,
          List.of(LogEntry.ofCredential(hostgatePaths, target, program, credential)));
    }
  }

  /** Adds a note that is given whatever the command's status. */
  public synchronized void note(String sentence) {
    if (always.size() < MAX_ITEMS) {
      always.add(sentence);
    }
  }

  /** Adds a note that is given only if the command fails. */
  public synchronized void noteOnFailure(String sentence) {
    if (onFailure.size() < MAX_ITEMS) {
      onFailure.add(sentence);
    }
  }

  void withheld(Endpoint target) {
    noteOnFailure(
        "a request to "
            + target
            + " got no credential, since it names another host or has a path with dots or backslashes");
  }

  void inUrl(Endpoint target, Credential credential) {
    note(
        "a request to %s has the placeholder for %s in its URL, but it is replaced only in headers"
            .formatted(target, credential));
  }

  void notAccepted(Endpoint target) {
    noteOnFailure(
        "a client broke off TLS with %s when it was shown hostgate's certificate, which a host with a lent credential has. If it brings its own authorities, as with --cacert, name those in SSL_CERT_FILE where hostgate is started, and leave the option out"
            .formatted(target));
  }

  void wantsCertificate(Endpoint target) {
    cut(
        target,
        "it wants a client certificate, which cannot be shown while the host is lent a credential; hostgate auth revoke ends that");
  }

  void echoed(Endpoint target) {
    note(
        "a reply from "
            + target
            + " held the lent credential, so the command got a placeholder in its place");
  }

  void answered(Endpoint target, @Nullable Credential sent, int status) {
    if (sent != null && status == HttpResponseStatus.UNAUTHORIZED.code()) {
      noteOnFailure(
          target + " refused the credential from " + sent + "; renew it outside the sandbox");
    }
  }

  /**
   * Notes a connection that was cut. A library's message is not shown, since it may quote a header
   * with a secret.
   */
  void cut(Endpoint target, Throwable fault) {
    Throwable cause = Throwables.getRootCause(fault);
    cut(
        target,
        cause.getClass() == IllegalStateException.class
            ? String.valueOf(cause.getMessage())
            : "a message cannot be passed on (" + cause.getClass().getSimpleName() + ")");
  }

  void cut(Endpoint target, String why) {
    note("cut a connection to " + target + ": " + why);
  }

  /** Returns the notes that are due and have not been taken yet. */
  public synchronized List<String> take(boolean failed) {
    List<String> notes = new ArrayList<>(always);
    notes.addAll(failed ? onFailure : Set.of());
    always.clear();
    onFailure.clear();
    return notes;
  }
}
