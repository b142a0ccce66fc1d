package dev.hostgate.call;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.project.NestedProjects;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.state.WrapRecord;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** The folder, environment and flags under which the commands of one call are judged. */
public final class CallScope {
  private final SettingsFlags flags;
  private final @Nullable WrapRecord wrap;
  private String agent;
  private final Path caller;
  private final Path folder;
  private final AgentEnvironment environments;

  public CallScope(Invocation invocation, CommonOptions options) throws BadInputException {
    this(invocation, options, SettingsFlags.NONE);
  }

  /** {@code own} holds the settings that a subcommand's own options stand for. */
  public CallScope(Invocation invocation, CommonOptions options, SettingsFlags own)
      throws BadInputException {
    caller = realFolder(invocation.folder());
    folder = options.cwd() == null ? caller : realFolder(caller.resolve(options.cwd()));
    SettingsFlags lists = own.allowing(options.allow()).denying(options.deny());
    flags = options.settings() == null ? lists : lists.withFile(caller.resolve(options.settings()));
    environments = invocation.environments();
    agent = environments.agent();
    wrap = invocation.isWrapped() ? enterWrap() : null;
    if (!folder.equals(caller)) {
      // The launcher does the same for the command.
      environments.ofCall().put("PWD", folder.toString());
    }
  }

  /** Returns the scope that the options of a subcommand describe. */
  public static CallScope of(ParseResult parsed, CliCall call) throws BadInputException {
    return new CallScope(call.invocation(), CommonOptions.of(parsed));
  }

  /** Returns the scope of a call whose commands start in the given folder. */
  public static CallScope in(Path folder, CliCall call) throws BadInputException {
    return new CallScope(
        call.invocation(), new CommonOptions(folder.toString(), null, List.of(), List.of(), false));
  }

  private WrapRecord enterWrap() throws BadInputException {
    if (!flags.files().isEmpty()
        || flags.settings().stream().anyMatch(flag -> flag.key() != SettingKey.DENIED_DOMAINS)) {
      throw new BadInputException(
          "an option that could widen access cannot be given from inside hostgate wrap");
    }
    Map<String, String> environment = environments.atStart();
    try {
      WrapRecord found = WrapRecord.read(WrapRecord.folderIn(environment));
      environment.put("HOSTGATE_PROJECT", found.project().toString());
      return found;
    } catch (SettingsException e) {
      throw new BadInputException(String.valueOf(e.getMessage()));
    }
  }

  /** Returns the wrap from inside which the call comes, if any. */
  public @Nullable WrapRecord wrap() {
    return wrap;
  }

  /**
   * Makes this agent's own allow entries count. Inside a wrap, those of the wrapped agent count
   * instead.
   */
  public void useAgent(String name) {
    agent = name;
  }

  /** Returns the real path of the caller's own folder. */
  public Path caller() {
    return caller;
  }

  /** Returns the real path of the folder in which commands would run. */
  public Path folder() {
    return folder;
  }

  public Map<String, String> environment() {
    return environments.ofCall();
  }

  /** Returns the environment that hostgate itself uses. No project's file has added to it. */
  public Map<String, String> ownEnvironment() {
    return environments.atStart();
  }

  /** Returns a warning for each variable that an agent has added and that hostgate ignores. */
  public List<String> ignoredVariables(PolicyContext policyContext) {
    return wrap != null
        ? List.of()
        : environments.warnings(policyContext.hostgatePaths().project());
  }

  public SettingsFlags flags() {
    return flags.forAgent(wrap == null ? agent : wrap.agent());
  }

  /** Locates hostgate's files without reading them, which works even if the settings are broken. */
  public HostgatePaths hostgatePaths() throws SettingsException {
    return HostgatePaths.of(new DiskWorkspace(folder, environment()));
  }

  /** Reads all layers of settings, afresh on each call. */
  public PolicyContext open() throws SettingsException {
    return PolicyContext.open(new DiskWorkspace(folder, environment(), ownEnvironment()), flags());
  }

  /** Does the same, and adds the paths that nested projects deny. The command may be empty. */
  public PolicyContext openWithNested(String command) throws SettingsException {
    return NestedProjects.addTo(open(), command);
  }

  private static Path realFolder(Path path) throws BadInputException {
    String fault;
    try {
      Path real = path.toRealPath();
      if (Files.isDirectory(real)) {
        return real;
      }
      fault = " is not a folder";
    } catch (IOException e) {
      fault = e instanceof AccessDeniedException ? " cannot be entered" : " does not exist";
    }
    throw new BadInputException("the working folder " + path + fault);
  }
}
