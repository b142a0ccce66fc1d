package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.nested.NestedProjects;
import dev.hostgate.settings.Flags;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The folder, environment and flags under which an invocation's commands are judged. */
public final class Scope {
  private final Flags flags;
  private final Path caller;
  private final Path folder;
  private final Map<String, String> environment;

  public Scope(Invocation invocation, CommonOptions options) throws BadInputException {
    this(invocation, options, Flags.NONE);
  }

  /** {@code own} holds the settings that a subcommand's own options stand for. */
  public Scope(Invocation invocation, CommonOptions options, Flags own) throws BadInputException {
    caller = realFolder(invocation.folder());
    folder = options.cwd() == null ? caller : realFolder(caller.resolve(options.cwd()));
    Flags lists = own.allowing(options.allow()).denying(options.deny());
    flags = options.settings() == null ? lists : lists.withFile(caller.resolve(options.settings()));
    environment = invocation.environment();
    if (!folder.equals(caller)) {
      // The launcher does the same for the command.
      environment.put("PWD", folder.toString());
    }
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
    return environment;
  }

  public Flags flags() {
    return flags;
  }

  /** Reads all layers of settings, afresh on each call. */
  public Gatekeeper open() throws SettingsException {
    return Gatekeeper.open(folder, environment, flags);
  }

  /** Does the same, and adds the paths that nested projects deny. The command may be empty. */
  public Gatekeeper openWithNested(String command) throws SettingsException {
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
