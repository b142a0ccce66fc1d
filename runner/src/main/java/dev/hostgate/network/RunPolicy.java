package dev.hostgate.network;

import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.settings.NetworkSettings;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.settings.SettingsLoader;

/**
 * What one run's connections are judged by.
 *
 * @param flags the call's flags, for reading the settings again
 * @param verdict what the analysis predicts
 * @param approved whether a person has given this run the whole network
 * @param held false if the network is off, so that only loopback ports can be reached
 * @param wholeProgram whether this is the program of {@code wrap}, for which nothing is predicted
 */
public record RunPolicy(
    PolicyContext policyContext,
    SettingsFlags flags,
    Verdict verdict,
    boolean approved,
    boolean held,
    boolean wholeProgram) {

  public SandboxSettings.Mode mode() {
    return wholeProgram && !holdsEveryCommand(policyContext)
        ? SandboxSettings.Mode.FILTER
        : policyContext.sandbox().mode().value();
  }

  /** Tells whether the mode gives every command the held network, whatever it names. */
  public static boolean holdsEveryCommand(PolicyContext policyContext) {
    SandboxSettings.Mode mode = policyContext.sandbox().mode().value();
    return mode == SandboxSettings.Mode.FILTER || mode == SandboxSettings.Mode.MONITOR;
  }

  /** Returns the lists as they were when the run began. */
  NetworkPolicy initial() {
    return withApproval(policyContext.network().policy());
  }

  /**
   * Reads the settings again, so that a grant or a deny counts at once. It reads the same files as
   * at the start, whatever the command has created since.
   */
  NetworkPolicy read() throws SettingsException {
    Settings settings =
        SettingsLoader.load(policyContext.workspace(), policyContext.hostgatePaths(), flags);
    return withApproval(NetworkSettings.of(settings).policy());
  }

  private NetworkPolicy withApproval(NetworkPolicy now) {
    return approved ? new NetworkPolicy(now.allowed(), now.denied(), "a person", null) : now;
  }
}
