package dev.hostgate.policy;

import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.finding.Analysis;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.NetworkSettings;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.settings.SettingsLoader;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The settings in force for one folder and environment, and the decisions that follow from them. It
 * is what {@link dev.hostgate.Hostgate} wraps, and is immutable. Open another to see a change.
 */
public record PolicyContext(
    Workspace workspace, HostgatePaths hostgatePaths, Settings settings, NetworkSettings network) {

  /** Reads all layers of settings for a folder on the disk. */
  public static PolicyContext open(Path cwd, Map<String, String> environment, SettingsFlags flags)
      throws SettingsException {
    if (!Files.isDirectory(cwd)) {
      String fault = Files.exists(cwd) ? " is not a folder" : " does not exist";
      throw new SettingsException("the working folder " + cwd + fault);
    }
    return open(new DiskWorkspace(cwd, environment), flags);
  }

  /** Reads all layers of settings. */
  public static PolicyContext open(Workspace workspace, SettingsFlags flags)
      throws SettingsException {
    HostgatePaths hostgatePaths = HostgatePaths.of(workspace);
    Settings settings = SettingsLoader.load(workspace, hostgatePaths, flags);
    return new PolicyContext(workspace, hostgatePaths, settings, NetworkSettings.of(settings));
  }

  /** Reads only the layers of {@link SettingsLoader#loadRepository}. */
  public static PolicyContext openRepository(Workspace workspace, SettingsFlags flags)
      throws SettingsException {
    HostgatePaths hostgatePaths = HostgatePaths.of(workspace);
    Settings settings = SettingsLoader.loadRepository(workspace, hostgatePaths, flags);
    return new PolicyContext(workspace, hostgatePaths, settings, NetworkSettings.of(settings));
  }

  /** Returns the same folder and environment under other settings. */
  public PolicyContext with(Settings other) throws SettingsException {
    return new PolicyContext(workspace, hostgatePaths, other, NetworkSettings.of(other));
  }

  /**
   * Returns the policy that a command is judged by. The network is open if a person has allowed
   * this command once.
   */
  public NetworkPolicy policyFor(String command) {
    return isGrantedOnce(command) ? approved() : network.policy();
  }

  /**
   * Decides on a command that sees the environment and files of {@code view}, and whose connections
   * are not checked as it runs.
   */
  public Verdict check(String command, Workspace view) {
    return DecisionEngine.decide(command, network.policy(), text -> analyse(text, view));
  }

  /**
   * Like {@link #check}, for a command that a person has given the whole network. A denied host
   * still refuses it.
   */
  public Verdict checkApproved(String command, Workspace view) {
    return DecisionEngine.decide(command, approved(), text -> analyse(text, view));
  }

  private NetworkPolicy approved() {
    NetworkPolicy usual = network.policy();
    String openedBy = "a person allowed this command once";
    return new NetworkPolicy(usual.allowed(), usual.denied(), openedBy, usual.strictBy());
  }

  private Analysis analyse(String command, Workspace view) {
    return CommandAnalyzer.analyse(command, view, network.commands());
  }

  /**
   * Returns the session's grants for one run. There are none if only managed settings may allow
   * hosts.
   */
  public List<SessionSettings.Once> onceGrants() {
    boolean managed = settings.switchedOn(SettingKey.MANAGED_DOMAINS_ONLY) != null;
    return managed ? List.of() : settings.session().once();
  }

  /** Tells whether there is such a grant for this command here. A run must use it up first. */
  public boolean isGrantedOnce(String command) {
    for (SessionSettings.Once grant : onceGrants()) {
      if (grant.command().equals(command) && grant.folder().equals(workspace.cwd())) {
        return true;
      }
    }
    return false;
  }

  public SandboxSettings sandbox() {
    return new SandboxSettings(settings, hostgatePaths);
  }

  /** Returns a sentence for each setting that was dropped or looks like a mistake. */
  public List<String> warnings() {
    return network.warnings();
  }

  public Path userSettingsFile() {
    return hostgatePaths.userFile();
  }

  /** Tells whether the preset {@code default} is in force only because no file sets a list. */
  public boolean impliesDefaultPreset() {
    return network.impliesDefaultPreset();
  }

  public boolean isStrict() {
    return network.policy().strictBy() != null;
  }
}
