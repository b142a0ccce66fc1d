package dev.hostgate.jobs;

import com.google.common.collect.Iterators;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.state.LinuxProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Starts a proxy process in a new sandbox for each process of the session's other runs. That lets
 * {@code ps}, {@code kill} and {@code lsof} find jobs that run in another sandbox.
 */
public final class ProcessProxies {
  /** The launcher's process_proxy.h has the same limit. */
  private static final int MAX = 64;

  private static final Comparator<LinuxProcess> OLDEST_FIRST =
      Comparator.comparingLong((LinuxProcess process) -> Long.parseLong(process.start()))
          .thenComparingLong(LinuxProcess::pid);

  /** Opens in the sandbox the ports of another run's servers. */
  public interface Ports {
    /** Returns whether any was opened. */
    boolean open(RunRecord run, List<RunRecord.Server> servers) throws IOException;
  }

  private ProcessProxies() {}

  /** Starts the proxies, and returns their process ids in the sandbox. */
  public static Set<Integer> add(List<RunRecord> others, SandboxProcess sandbox, Ports ports)
      throws IOException {
    Set<Integer> numbers = new HashSet<>();
    List<Iterator<LinuxProcess>> turns = new ArrayList<>();
    List<RunRecord.Server> unopened = new ArrayList<>();
    for (RunRecord run : others) {
      // The launcher may have detached since then, and another process may have its id.
      if (numbers.size() < MAX
          && LinuxProcess.leadsTo(run.network(), run.networkIdentity())
          && numbers.add(run.id())) {
        sandbox.addProcessProxy(
            run.launcher(), run.id(), "hostgate-job", List.of("hostgate-job"), false, 0);
      }
      // The oldest processes come first, since people look for them and they lead the process
      // groups.
      turns.add(run.processes().stream().sorted(OLDEST_FIRST).iterator());
      run.servers().stream().filter(RunRecord.Server::isTcp).forEach(unopened::add);
    }
    while (numbers.size() < MAX && turns.stream().anyMatch(Iterator::hasNext)) {
      for (int at = 0; at < others.size() && numbers.size() < MAX; at++) {
        LinuxProcess process = Iterators.getNext(turns.get(at), null);
        int number = process == null ? 0 : process.numberInSandbox();
        if (process != null && number > 1 && numbers.add(number)) {
          RunRecord run = others.get(at);
          List<RunRecord.Server> own =
              run.servers().stream()
                  .filter(server -> unopened.contains(server) && process.holds(server.identity()))
                  .toList();
          unopened.removeAll(own);
          boolean opened = !own.isEmpty() && ports.open(run, own);
          int group = numbers.contains(process.groupInSandbox()) ? process.groupInSandbox() : 0;
          sandbox.addProcessProxy(
              process.pid(), number, process.name(), process.arguments(), opened, group);
        }
      }
    }
    return numbers;
  }
}
