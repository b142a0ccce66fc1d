package dev.hostgate.agent.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.agent.Installation;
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
import org.jspecify.annotations.Nullable;

/** Puts hostgate into one agent's files, or takes it out, and tells what it did. */
final class HookInstaller {
  private static final String ALLOW_RULES =
      " applies its rules to the rewritten command. Your allow rules no longer match, so it"
          + " asks more often. Do not allow hostgate itself for good: that would allow every command.";

  private final Agent agent;
  private final AgentFiles files;
  private final Installation installation;
  private final InstallRecord record;
  private final List<String> changes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  HookInstaller(AgentFiles files, Installation installation, InstallRecord record) {
    this.agent = files.agent();
    this.files = files;
    this.installation = installation;
    this.record = record;
  }

  /** Returns a line for each file that was changed. */
  List<String> changes() {
    return changes;
  }

  /** Returns what the user has to know or do. */
  List<String> notes() {
    return notes;
  }

  /** {@code shellPrefix} is the one in the user's environment, or empty. */
  void install(boolean checkOnly, String shellPrefix) throws IOException, SettingsException {
    if (!agent.canRewrite()) {
      notes.add(
          agent.title()
              + " ignores a hook's rewritten command, so this hook is check-only: commands are"
              + " checked, but no sandbox holds them.");
    }
    try {
      if (agent.hasPlugin()) {
        addPlugin(checkOnly);
      } else {
        addToSettings(checkOnly || !agent.canRewrite(), shellPrefix);
      }
      notes.addAll(agent.data("notes", "always").texts());
      addSlashCommand();
    } finally {
      saveRecord();
    }
  }

  void uninstall() throws IOException, SettingsException {
    boolean recorded =
        files.hookFiles().stream().anyMatch(file -> record.before(file.path()) != null);
    try {
      for (AgentFiles.HookFile file : files.hookFiles()) {
        if (agent.hasPlugin()) {
          removeOwn(file.path(), recorded);
        } else if (Files.exists(file.path())) {
          removeFromSettings(file, recorded);
        }
        record.forget(file.path());
      }
      for (String name : files.commandNames()) {
        removeOwn(files.command(name), recorded);
      }
    } finally {
      saveRecord();
    }
  }

  private void addPlugin(boolean checkOnly) throws IOException, SettingsException {
    Path file = files.hook();
    if (!PluginFiles.mayWrite(file)) {
      throw new SettingsException(file + " is not hostgate's: move it away first");
    }
    boolean isNew = !Files.exists(file);
    write(file, PluginFiles.plugin(agent, installation, checkOnly).getBytes(UTF_8));
    if (isNew) {
      record.put(file, new InstallRecord.OriginalFile(null));
    }
    if (!checkOnly) {
      noteRewriting();
    }
  }

  private void addToSettings(boolean checkOnly, String shellPrefix)
      throws IOException, SettingsException {
    AgentFiles.HookFile file = files.activeHookFile();
    HookSettings settings = new HookSettings(agent, file);
    // If an earlier release installed the hook, what the file held before that is not known.
    boolean known = settings.ownHooks().isEmpty() || record.before(file.path()) != null;
    byte[] before = withoutHostgate(file);
    settings.addHook(installation.hookCommand(agent, checkOnly));
    settings.setAfterHook(checkOnly ? null : installation.afterHookCommand(agent));
    if (checkOnly) {
      settings.removePrefix();
    } else if (agent != Agent.CLAUDE || !addPrefix(settings, shellPrefix)) {
      noteRewriting();
    }
    if (settings.areHooksOff()) {
      notes.add(file.path() + " switches all hooks off. Change that, or this one will not run.");
    }
    write(file.path(), settings.draft().bytes());
    if (known) {
      BytePatch layout = before == null ? null : BytePatch.between(stripped(file).bytes(), before);
      record.put(file.path(), new InstallRecord.OriginalFile(layout));
    }
  }

  private void removeFromSettings(AgentFiles.HookFile file, boolean recorded)
      throws IOException, SettingsException {
    byte[] content = withoutHostgate(file);
    if (content == null) {
      delete(file.path(), recorded);
    } else {
      write(file.path(), content);
    }
  }

  /** Returns what the file would hold had hostgate never been there, or null for no file. */
  private byte @Nullable [] withoutHostgate(AgentFiles.HookFile file) throws SettingsException {
    JsonDraft draft = stripped(file);
    if (!draft.isChanged()) {
      return Files.exists(file.path()) ? draft.bytes() : null;
    }
    InstallRecord.OriginalFile before = record.before(file.path());
    BytePatch layout = before == null ? null : before.layout();
    if (layout != null) {
      return layout.apply(draft.bytes());
    }
    boolean empty = draft.isOnly("{}") || draft.isOnly("{\"version\":1}");
    return empty && !Files.isSymbolicLink(file.path()) ? null : draft.bytes();
  }

  private JsonDraft stripped(AgentFiles.HookFile file) throws SettingsException {
    HookSettings settings = new HookSettings(agent, file);
    settings.removePrefix();
    settings.setAfterHook(null);
    settings.removeHooks();
    return settings.draft();
  }

  /** Saves the record. The hook works without it, so a failure only becomes a note. */
  private void saveRecord() {
    String fault = record.fault();
    if (fault != null) {
      notes.add(fault + ".");
    }
    try {
      record.save();
    } catch (IOException e) {
      notes.add("uninstall may not restore the files exactly: " + e.getMessage() + ".");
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
    notes.addAll(agent.data("notes", "rewriting").texts());
    if (agent.hasRules()) {
      notes.add(agent.title() + ALLOW_RULES);
    }
  }

  private void addSlashCommand() throws IOException {
    for (String name : files.commandNames()) {
      if (PluginFiles.mayWrite(files.command(name))) {
        write(files.command(name), PluginFiles.slashCommand(agent, installation).getBytes(UTF_8));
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
    record.noteMissingFolders(file);
    try {
      Files.createDirectories(file.resolveSibling(""));
    } catch (FileAlreadyExistsException e) {
      throw new IOException(e.getFile() + " is not a folder", e);
    } catch (AccessDeniedException e) {
      throw new IOException(e.getFile() + " cannot be made: permission denied", e);
    }
    AtomicFile.save(file, content);
    changes.add("Wrote " + file);
  }

  private void removeOwn(Path file, boolean recorded) throws IOException {
    if (PluginFiles.isOwn(file)) {
      delete(file, recorded);
    }
  }

  /**
   * Deletes a file. Without a record, any of the agent's folders that this leaves empty is removed
   * too.
   */
  private void delete(Path file, boolean recorded) throws IOException {
    Files.delete(file);
    changes.add("Removed " + file);
    record.removeMadeFolders(file);
    Path at = recorded ? null : file.getParent();
    while (at != null && at.startsWith(files.top()) && InstallRecord.removeIfEmpty(at)) {
      at = at.getParent();
    }
  }
}
