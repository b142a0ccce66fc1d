package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.registry.Presets;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.SettingsDraft;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.settings.SettingsLayer;
import dev.hostgate.state.AtomicFile;
import dev.hostgate.state.ProjectFiles;
import dev.hostgate.state.StateFolders;
import dev.hostgate.state.TrustRecords;
import dev.hostgate.state.WriteLock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Adds entries to the allow or the deny list of the user's or the project's settings file. */
final class SavedEntries {
  private final PolicyContext policyContext;
  private final HostgatePaths hostgatePaths;
  private final SettingKey list;

  SavedEntries(PolicyContext policyContext, SettingKey list) {
    this.policyContext = policyContext;
    this.hostgatePaths = policyContext.hostgatePaths();
    this.list = list;
  }

  /** Returns the report, which starts with {@code done}. The entries are in normal form. */
  List<String> add(List<String> entries, GrantDuration duration, String done)
      throws IOException, SettingsException {
    return WriteLock.<List<String>, SettingsException>withLock(
        hostgatePaths,
        () ->
            duration == GrantDuration.PROJECT
                ? addToProject(entries, done)
                : addToUser(entries, done));
  }

  private List<String> addToUser(List<String> entries, String done)
      throws IOException, SettingsException {
    Path file = hostgatePaths.userFile();
    List<String> report = new ArrayList<>(List.of(done + " for good, in " + file + "."));
    // The file serves every project, so what this project sets must not decide about the preset.
    boolean keepDefault = !setsAllowlist(Set.of(SettingsLayer.MANAGED));
    SettingsDraft draft =
        edited(SettingsDraft.of(file, SettingsLayer.USER), entries, keepDefault, report);
    StateFolders.create(Objects.requireNonNull(file.getParent()));
    AtomicFile.save(file, draft.bytes());
    return report;
  }

  private List<String> addToProject(List<String> entries, String done)
      throws IOException, SettingsException {
    List<String> report = new ArrayList<>();
    SettingsDraft before = SettingsDraft.of(hostgatePaths.projectFile(), SettingsLayer.PROJECT);
    if (list == SettingKey.ALLOWED_DOMAINS && !isTrustedOrHarmless(before.file())) {
      // Trusting the result would also trust whatever else the repository has put there.
      String untrusted =
          before.file().path() + " allows more that is not trusted; see 'hostgate trust'";
      before = SettingsDraft.of(hostgatePaths.localFile(), SettingsLayer.PROJECT);
      if (!isTrustedOrHarmless(before.file())) {
        throw new SettingsException("nothing was changed: " + untrusted);
      }
      report.add("It went to the local file, since " + untrusted + ".");
    }
    Path file = before.file().path();
    report.add(0, done + " for this project, in " + file + ".");
    boolean vouched = isTrustedOrHarmless(before.file());
    SettingsDraft draft = edited(before, entries, defaultIsInForce(), report);
    ProjectFiles.save(hostgatePaths.project(), file, draft.bytes());
    if (vouched && !draft.file().needingTrust().isEmpty()) {
      TrustRecords.trust(hostgatePaths, draft.file());
    }
    return report;
  }

  private SettingsDraft edited(
      SettingsDraft before, List<String> entries, boolean keepDefault, List<String> report)
      throws SettingsException {
    SettingsFile file = before.file();
    List<String> missing = new ArrayList<>(entries);
    for (SettingValue item : file.items(list)) {
      missing.remove(normalForm(item.text()));
    }
    boolean endsDefault =
        list == SettingKey.ALLOWED_DOMAINS
            && !file.sets(SettingKey.ALLOWED_DOMAINS)
            && !file.sets(SettingKey.PRESETS);
    if (!endsDefault || !keepDefault) {
      return before.adding(list, missing);
    }
    report.add("The file also lists the preset \"default\", so that its hosts stay allowed.");
    return before.adding(SettingKey.PRESETS, List.of(Presets.DEFAULT)).adding(list, missing);
  }

  private boolean isTrustedOrHarmless(SettingsFile file) {
    return file.needingTrust().isEmpty() || file.trust(hostgatePaths) == SettingsFile.Trust.TRUSTED;
  }

  private boolean defaultIsInForce() {
    for (SettingValue preset : policyContext.settings().items(SettingKey.PRESETS)) {
      if (preset.origin().layer() != SettingsLayer.FLAGS
          && EntrySyntax.trim(preset.text()).equalsIgnoreCase(Presets.DEFAULT)) {
        return true;
      }
    }
    return !setsAllowlist(Set.of(SettingsLayer.MANAGED, SettingsLayer.PROJECT, SettingsLayer.USER));
  }

  private boolean setsAllowlist(Set<SettingsLayer> layers) {
    for (SettingKey key : List.of(SettingKey.PRESETS, SettingKey.ALLOWED_DOMAINS)) {
      for (SettingValue value : policyContext.settings().values(key)) {
        if (layers.contains(value.origin().layer())) {
          return true;
        }
      }
    }
    return false;
  }

  private static String normalForm(String written) {
    try {
      return EntrySyntax.parse(written, "").toString();
    } catch (BadEntryException e) {
      return written;
    }
  }
}
