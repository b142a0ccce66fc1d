package dev.hostgate;

import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a bash command runs with the network on, with it off, or not at all.
 *
 * <p>{@link Builder#build} reads the settings. {@link #check} then parses a command, follows it as
 * bash would, asks a model of each program where it would connect, and holds those hosts against
 * the deny list and the allowlist. It reads files such as {@code .git/config} afresh each time, but
 * spawns nothing, writes nothing and resolves no name. Enforcing the verdict is up to the caller,
 * so no variable is taken to be removed and no credential file to be hidden.
 *
 * <p>Instances are immutable and safe to share between threads.
 */
public final class Hostgate {
  /** The size, in UTF-8, of the largest command that is analysed. A larger one is refused. */
  public static final int MAX_COMMAND_BYTES = DecisionEngine.MAX_COMMAND_BYTES;

  private final PolicyContext policyContext;

  private Hostgate(PolicyContext policyContext) {
    this.policyContext = policyContext;
  }

  /** Returns a builder that starts from this process's working folder and environment. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Decides on a command. No text makes this throw: a fault inside hostgate is reported as an
   * unresolved destination, and the decision is then never {@link Decision#ON}.
   */
  public Verdict check(String command) {
    return policyContext.check(
        Objects.requireNonNull(command, "command"), policyContext.workspace());
  }

  /** Returns a sentence for each setting that was dropped or has no effect. Show them. */
  public List<String> warnings() {
    return policyContext.warnings();
  }

  /** Returns where the user's settings are looked for. The file need not exist. */
  public Path userSettingsFile() {
    return policyContext.userSettingsFile();
  }

  /**
   * Tells whether the preset {@code default} is in force only because no file sets {@code presets}
   * or {@code allowedDomains}. Whoever adds either key must then name the preset to keep it.
   */
  public boolean impliesDefaultPreset() {
    return policyContext.impliesDefaultPreset();
  }

  /** Tells whether {@code strict} is set, so that opaque code keeps the network off. */
  public boolean isStrict() {
    return policyContext.isStrict();
  }

  /** Collects what the options of the command line would say. It is not thread-safe. */
  public static final class Builder {
    private Path cwd = Path.of("");
    private @Nullable Map<String, String> environment;
    private final List<Path> settingsFiles = new ArrayList<>();
    private final List<String> allowed = new ArrayList<>();
    private final List<String> denied = new ArrayList<>();

    private Builder() {}

    /** Sets the folder in which commands would run. */
    public Builder cwd(Path folder) {
      cwd = Objects.requireNonNull(folder, "folder");
      return this;
    }

    /** Sets the whole environment of the commands, through which settings are found too. */
    public Builder environment(Map<String, String> variables) {
      environment = Map.copyOf(variables);
      return this;
    }

    /**
     * Adds a settings file above the user's own and those added before. A relative path starts at
     * this process's working folder, not at {@link #cwd}.
     */
    public Builder settingsFile(Path file) {
      settingsFiles.add(Objects.requireNonNull(file, "file"));
      return this;
    }

    /** Adds an entry to the allowlist in force. A bad one is dropped with a warning. */
    public Builder allow(String entry) {
      allowed.add(Objects.requireNonNull(entry, "entry"));
      return this;
    }

    /** Adds an entry to the deny list. A bad one makes {@link #build} fail. */
    public Builder deny(String entry) {
      denied.add(Objects.requireNonNull(entry, "entry"));
      return this;
    }

    /**
     * Reads the settings. Later changes to the files need another build.
     *
     * @throws SettingsException if they are broken, or the working folder is not there
     */
    public Hostgate build() throws SettingsException {
      return new Hostgate(
          PolicyContext.open(cwd, environment == null ? System.getenv() : environment, flags()));
    }

    /** Builds on another view of the machine, such as one without its {@code /etc}. */
    Hostgate build(Workspace workspace) throws SettingsException {
      return new Hostgate(PolicyContext.open(workspace, flags()));
    }

    private SettingsFlags flags() {
      return new SettingsFlags(List.copyOf(settingsFiles), List.of(), "")
          .allowing(allowed)
          .denying(denied);
    }
  }
}
