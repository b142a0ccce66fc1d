package dev.hostgate.doctor;

import dev.hostgate.call.CallScope;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes a call, and sees whether a server has counted it. */
record ServerCheck(Path launcher, CallScope scope) {
  private static final String SUBJECT = "Server";
  private static final Pattern CALLS = Pattern.compile("process \\d+: \\d+ call");

  CheckResult run() {
    String setting = scope.environment().getOrDefault("HOSTGATE_SERVER", "");
    if (setting.equals("off") || setting.equals("0")) {
      return CheckResult.skipped(SUBJECT, "HOSTGATE_SERVER is " + setting);
    }
    List<String> before = counts();
    hostgate("check", "true");
    if (!before.containsAll(counts())) {
      return CheckResult.ok(SUBJECT, "the resident JVM answered a call");
    }
    return CheckResult.warning(
        SUBJECT,
        "no resident JVM took the call, so each command waits for a new one to start",
        "Fix any fault of a Runtime folder, and then run: hostgate server stop");
  }

  /** Returns each server's process and number of calls. */
  private List<String> counts() {
    String report = hostgate("server", "status").out();
    return CALLS.matcher(report).results().map(MatchResult::group).toList();
  }

  private CheckProcess.Result hostgate(String first, String second) {
    return CheckProcess.run(
        List.of(launcher.toString(), first, second), scope.folder(), scope.environment(), "");
  }
}
