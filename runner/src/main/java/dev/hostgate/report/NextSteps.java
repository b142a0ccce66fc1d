package dev.hostgate.report;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.state.LogEntry;
import dev.hostgate.tool.api.TaughtCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The commands that a person can paste to change a decision. */
public final class NextSteps {
  public static final String REQUEST_ONE_RUN =
      "ask a person for one run: hostgate net request --command COMMAND";

  private NextSteps() {}

  /**
   * Returns a call of hostgate that applies to the given session from any terminal. An empty name
   * means the caller's own session.
   */
  public static String inSession(String session, String arguments) {
    if (session.startsWith(HostgatePaths.NAMED_SESSION)) {
      String name = Printable.shellQuote(session.substring(HostgatePaths.NAMED_SESSION.length()));
      return HostgatePaths.NAMED_SESSION + name + " hostgate " + arguments;
    }
    String folder = session.isEmpty() ? "" : " --cwd " + Printable.shellQuote(session);
    return "hostgate " + arguments + folder;
  }

  /** Returns how to lift a deny entry, given where it comes from. */
  public static String liftDeny(String entry, String source, String session) {
    String reset = "net reset " + Printable.shellQuote(entry);
    if (source.equals(SessionSettings.SOURCE)) {
      return inSession(session, reset);
    }
    if (source.startsWith(SessionSettings.SOURCE_ABOVE)) {
      return inSession(source.substring(SessionSettings.SOURCE_ABOVE.length()), reset);
    }
    return "remove " + entry + " from " + source;
  }

  /** Returns the call that lets commands write an absolute path, or only read it. */
  public static String allowPath(Path path, boolean write) {
    return allowPath(path.toString(), write, "");
  }

  /** Returns the call that lets commands write all of these absolute paths. */
  public static String allowWriting(List<Path> paths) {
    StringJoiner call = new StringJoiner(" ", "path allow ", "");
    paths.forEach(path -> call.add(Printable.shellQuote(path.toString())));
    return inSession("", call.toString());
  }

  public static String allowPath(String path, boolean write, String session) {
    return inSession(
        session, "path allow " + (write ? "" : "--read ") + Printable.shellQuote(path));
  }

  /**
   * Returns what would let a denied host through. An agent can only ask for what a person can do.
   */
  public static String allow(LogEntry denial, PolicyContext policyContext, boolean forAgent) {
    if (denial.status().equals(Verdict.Status.ALLOWED.label())) {
      return declareHost(denial, policyContext, forAgent);
    }
    if (denial.status().equals(LogEntry.UNSUPPORTED)) {
      return denial.port() == null
          ? "run ping as a command of its own, in the mode preflight"
          : "give the program that proxy; hostgate doctor tells how to do without one";
    }
    if (policyContext.sandbox().allowManagedDomainsOnly().value()) {
      return "ask the administrator of " + HostgatePaths.MANAGED_FILE;
    }
    if (forAgent && denial.status().equals(Verdict.Status.UNLISTED.label())) {
      return "hostgate net request " + Printable.shellQuote(denial.endpoint()) + " --reason TEXT";
    }
    String session =
        denial.session().equals(policyContext.hostgatePaths().session()) ? "" : denial.session();
    return change(denial, session) + (forAgent ? " (only a person can)" : "");
  }

  /** Returns a sentence if a file that is not trusted would allow one of the hosts; else null. */
  public static @Nullable String trust(
      Verdict verdict, PolicyContext policyContext, boolean forAgent) {
    SettingOrigin entry = new IgnoredProjectKeys(policyContext).allowingOnceTrusted(verdict);
    return entry == null
        ? null
        : "%s allows a blocked host once it is trusted; %s: hostgate trust"
            .formatted(entry, forAgent ? "ask the user to run" : "run");
  }

  /** Returns the step that lets an entry of a project's file count. */
  public static String trust(SettingOrigin entry, boolean forAgent) {
    return (forAgent ? "ask the user to run " : "") + "hostgate trust (" + entry + " lists it)";
  }

  /**
   * Returns how to declare an allowed host that only code which the analysis could not read
   * contacts.
   */
  public static String declareHost(LogEntry denial, PolicyContext policyContext, boolean forAgent) {
    if (policyContext.isStrict()) {
      return underStrict(forAgent);
    }
    String declaration = "HOSTGATE_HOSTS=" + Printable.shellQuote(denial.endpoint());
    return "put " + declaration + " in front of the command that makes the connection";
  }

  /** Returns how code that the analysis could not read can get a network although strict is set. */
  public static String underStrict(boolean forAgent) {
    return forAgent
        ? REQUEST_ONE_RUN
        : "run it with --mode filter, which holds unread code to the allowlist";
  }

  private static String change(LogEntry denial, String session) {
    if (denial.status().equals(LogEntry.UNRESOLVED)) {
      return "write the destination out, or " + inSession(session, "net open");
    }
    if (denial.status().equals(LogEntry.LOCAL_ADDRESS)) {
      String address = Printable.shellQuote(new Endpoint(denial.entry(), denial.port()).toString());
      return "connect by address, after " + inSession(session, "net allow " + address);
    }
    String allow = inSession(session, "net allow " + Printable.shellQuote(denial.endpoint()));
    if (!denial.status().equals(Verdict.Status.DENIED.label())) {
      return allow;
    }
    String lift = liftDeny(denial.entry(), denial.source(), session);
    return lift + (lift.startsWith("remove ") ? ", then " : " && ") + allow;
  }

  /**
   * Returns the text that follows a taught command's pattern, and says what the command contacts.
   */
  public static String describeContacts(TaughtCommand command) {
    StringJoiner hosts = new StringJoiner(", ", "contacts ", "").setEmptyValue("is offline");
    for (Endpoint host : command.hosts()) {
      hosts.add(host.toString());
    }
    return hosts.toString();
  }
}
