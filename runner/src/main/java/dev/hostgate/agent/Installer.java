package dev.hostgate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.JsonDraft;
import dev.hostgate.state.AtomicFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts hostgate into one agent's files, or takes it out, and tells what it did. */
final class Installer {
  private static final String ALLOW_RULES =
      " applies its rules to the rewritten command. Your allow rules no longer match, so it"
          + " asks more often. Do not allow hostgate itself for good: that would allow every command.";

  private final Agent agent;
  private final AgentFiles files;
  private final Installation installation;
  private final List<String> done = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  Installer(AgentFiles files, Installation installation) {
    this.agent = files.agent();
    this.files = files;
    this.installation = installation;
  }

  /** Returns a line for each file that was changed. */
  List<String> done() {
    return done;
  }

  /** Returns what the user has to know or do. */
  List<String> notes() {
    return notes;
  }

  /** {@code shellPrefix} is the one in the user's environment, or empty. */
  void install(boolean checkOnly, String shellPrefix) throws IOException, SettingsException {
    if (agent == Agent.PI) {
      if (!OwnFiles.mayWrite(files.hook())) {
        throw new SettingsException(files.hook() + " is not hostgate's: move it away first");
      }
      write(files.hook(), OwnFiles.piExtension(installation, checkOnly).getBytes(UTF_8));
      notes.add("/sandbox shows the status.");
      return;
    }
    JsonDraft draft = new JsonDraft(files.hook());
    HookSettings settings = new HookSettings(agent, draft);
    settings.addHook(installation.hookCommand(agent, checkOnly));
    if (checkOnly) {
      settings.removePrefix();
    } else if (agent != Agent.CLAUDE || !addPrefix(settings, shellPrefix)) {
      noteRewriting();
    }
    if (settings.areHooksOff()) {
      notes.add(files.hook() + " switches all hooks off. Change that, or this one will not run.");
    }
    if (agent == Agent.CODEX) {
      notes.add("Codex skips a new or changed hook until you trust it: use /hooks in Codex.");
    }
    write(files.hook(), draft.bytes());
    addSlashCommand();
  }

  void uninstall() throws IOException, SettingsException {
    if (agent == Agent.PI) {
      removeOwn(files.hook());
      return;
    }
    JsonDraft draft = new JsonDraft(files.hook());
    HookSettings settings = new HookSettings(agent, draft);
    settings.removePrefix();
    settings.removeHooks();
    boolean empty = draft.isOnly("{}") || draft.isOnly("{\"version\":1}");
    if (draft.isChanged() && empty && !Files.isSymbolicLink(files.hook())) {
      delete(files.hook());
    } else if (draft.isChanged()) {
      write(files.hook(), draft.bytes());
    }
    for (String name : files.commandNames()) {
      removeOwn(files.command(name));
    }
  }

  private boolean addPrefix(HookSettings settings, String inEnvironment) throws SettingsException {
    String program = installation.claudePrefix().toString();
    if (program.contains(" -")) {
      settings.removePrefix();
      notes.add(
          "Claude Code cannot run a shell prefix whose path holds \" -\", so commands are rewritten.");
      return false;
    }
    boolean added =
        (inEnvironment.isEmpty() || HookSettings.isOwnPrefix(inEnvironment))
            && settings.addPrefix(program);
    if (!added) {
      notes.add("You have a CLAUDE_CODE_SHELL_PREFIX of your own, so commands are rewritten.");
    }
    return added;
  }

  private void noteRewriting() {
    if (agent == Agent.CODEX) {
      notes.add(
          "Codex's own sandbox keeps hostgate's from starting, so that no command runs. Run"
              + " codex --sandbox danger-full-access to leave the sandbox to hostgate, or install"
              + " with --check-only.");
    }
    if (agent == Agent.CURSOR) {
      notes.add(
          "Cursor takes a rewritten command only with \"allow\", which may skip its own question."
              + " This hook has not been run against Cursor: try a refused command.");
    }
    notes.add(agent.title() + ALLOW_RULES);
  }

  private void addSlashCommand() throws IOException {
    for (String name : files.commandNames()) {
      if (OwnFiles.mayWrite(files.command(name))) {
        write(files.command(name), OwnFiles.slashCommand(agent, installation).getBytes(UTF_8));
        notes.add("/" + name + " shows the status.");
        return;
      }
      notes.add("/" + name + " is taken by " + files.command(name) + ".");
    }
  }

  private void write(Path file, byte[] content) throws IOException {
    if (Files.exists(file) && Arrays.equals(Files.readAllBytes(file), content)) {
      return;
    }
    try {
      Files.createDirectories(file.resolveSibling(""));
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is not a folder", e);
    } catch (AccessDeniedException e) {
      throw new IOException(e.getFile() + " cannot be made: permission denied", e);
    }
    AtomicFile.save(file, content);
    done.add("Wrote " + file);
  }

  private void removeOwn(Path file) throws IOException {
    if (OwnFiles.isOwn(file)) {
      delete(file);
    }
  }

  /** Also removes the folders that this leaves empty, up to the agent's own. */
  private void delete(Path file) throws IOException {
    Files.delete(file);
    done.add("Removed " + file);
    Path at = file.getParent();
    while (at != null
        && at.startsWith(files.folder())
        && !Files.isSymbolicLink(at)
        && at.toFile().delete()) {
      at = at.getParent();
    }
  }
}
