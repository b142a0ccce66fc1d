package dev.hostgate.jobs;

import com.google.common.collect.Iterables;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.state.LinuxProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives a sandbox that waits for its command a stand-in for each process of the session's other
 * runs.
 */
public final class StandIns {
  /** The launcher's stand_in.h has the same limit. */
  private static final int MAX = 64;

  /** Opens in the sandbox the ports of another run's servers. */
  public interface Ports {
    /** Returns whether any was opened. */
    boolean open(RunRecord run, List<RunRecord.Server> servers) throws IOException;
  }

  private StandIns() {}

  /** Returns the numbers that they have in the sandbox. */
  public static Set<Integer> add(List<RunRecord> others, SandboxProcess sandbox, Ports ports)
      throws IOException {
    Set<Integer> numbers = new HashSet<>();
    for (RunRecord run : others) {
      if (numbers.size() < MAX && numbers.add(run.id())) {
        sandbox.addStandIn(
            run.launcher(), run.id(), "hostgate-job", List.of("hostgate-job"), false);
      }
    }
    for (RunRecord run : others) {
      List<RunRecord.Server> unopened = new ArrayList<>(run.servers());
      unopened.removeIf(server -> !server.isTcp());
      // The oldest come first, which are the ones that people look for.
      List<LinuxProcess> processes = new ArrayList<>(run.processes());
      processes.sort(Comparator.comparing(process -> Long.parseLong(process.start())));
      for (LinuxProcess process : Iterables.limit(processes, MAX / others.size())) {
        int number = process.numberInSandbox();
        if (number > 1 && numbers.size() < MAX && numbers.add(number)) {
          List<RunRecord.Server> own =
              unopened.stream().filter(server -> process.holds(server.identity())).toList();
          unopened.removeAll(own);
          boolean opened = !own.isEmpty() && ports.open(run, own);
          sandbox.addStandIn(process.pid(), number, process.name(), process.arguments(), opened);
        }
      }
    }
    return numbers;
  }
}
