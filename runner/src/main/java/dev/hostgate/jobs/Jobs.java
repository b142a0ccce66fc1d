package dev.hostgate.jobs;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.LinuxProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A session's jobs as a person sees them: what commands have left running, and running servers. */
public record Jobs(List<RunRecord> all) {
  private static final Duration PAUSE = Duration.ofMillis(10);
  private static final Duration TIMEOUT = Duration.ofSeconds(3);
  private static final int MAX_SHOWN_CHARS = 60;

  public static Jobs of(HostgatePaths hostgatePaths) {
    return new Jobs(
        new SessionRuns(hostgatePaths)
            .all().stream().filter(run -> run.job() || !run.servers().isEmpty()).toList());
  }

  /** Returns each job's id, age, ports and command. */
  public List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    for (RunRecord job : all) {
      String command = CharMatcher.whitespace().trimAndCollapseFrom(job.command(), ' ');
      rows.add(
          List.of(
              Integer.toString(job.id()),
              age(Instant.now().getEpochSecond() - job.started()),
              job.ports().isEmpty() ? "-" : Joiner.on(',').join(job.ports()),
              StringUtils.abbreviate(command, "…", MAX_SHOWN_CHARS)));
    }
    return rows;
  }

  private static String age(long seconds) {
    Duration age = Duration.ofSeconds(Math.max(0, seconds));
    if (age.toHours() > 0) {
      return age.toHours() + "h" + age.toMinutesPart() + "m";
    }
    return age.toMinutes() > 0 ? age.toMinutes() + "m" : age.toSeconds() + "s";
  }

  public List<JsonBuilder> json() {
    List<JsonBuilder> jobs = new ArrayList<>();
    for (RunRecord job : all) {
      jobs.add(
          new JsonBuilder()
              .with("id", job.id())
              .with("command", job.command())
              .with("ports", List.copyOf(job.ports()))
              .with("started", Instant.ofEpochSecond(job.started())));
    }
    return jobs;
  }

  /** Asks the jobs to end, and returns the processes that will end with them. */
  public List<LinuxProcess> askToEnd() {
    boolean inside = InsideSandbox.isInside();
    List<LinuxProcess> ends = new ArrayList<>();
    for (RunRecord job : all) {
      LinuxProcess launcher = LinuxProcess.of(inside ? job.id() : job.launcher());
      if (launcher != null
          && (inside || LinuxProcess.leadsTo(job.network(), job.networkIdentity()))) {
        launcher.terminate();
        ends.add(launcher);
      }
    }
    return ends;
  }

  /** Stops the jobs and waits for them. One that does not end in time is killed. */
  public void stop() {
    boolean inside = InsideSandbox.isInside();
    List<LinuxProcess> ends = askToEnd();
    if (!await(ends)) {
      (inside ? ends : Lists.transform(all, RunRecord::init)).forEach(LinuxProcess::kill);
      await(ends);
    }
  }

  private static boolean await(List<LinuxProcess> processes) {
    long due = System.nanoTime() + TIMEOUT.toNanos();
    while (processes.stream().anyMatch(LinuxProcess::isRunning)) {
      if (System.nanoTime() > due) {
        return false;
      }
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
    return true;
  }
}
