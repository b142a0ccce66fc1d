package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.settings.SettingsLayer;
import dev.hostgate.state.TrustRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Shows what a project's settings files ask to be trusted with, and takes trust back. */
public final class TrustReview {
  private TrustReview() {}

  /** Shows the project's files, and returns those that are still to be trusted. */
  public static List<SettingsFile> show(PolicyContext policyContext, TerminalDialogue dialogue)
      throws SettingsException, IOException {
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    List<SettingsFile> untrusted = new ArrayList<>();
    boolean any = false;
    for (Path path : filesOf(hostgatePaths)) {
      if (!Files.exists(path)) {
        continue;
      }
      any = true;
      SettingsFile file = SettingsFile.read(path, SettingsLayer.PROJECT);
      if (file.needingTrust().isEmpty()) {
        dialogue.say(path + " has nothing that needs trust.");
      } else {
        SettingsFile.Trust trust = file.trust(hostgatePaths);
        List<String> offer = TrustOffer.of(file, policyContext);
        dialogue.say(path + " (" + trust + ") allows:");
        dialogue.say(offer);
        if (trust != SettingsFile.Trust.TRUSTED) {
          untrusted.add(file);
        }
      }
      for (Settings.Setting setting : file.forbiddenInProject()) {
        dialogue.say("  ignored even with trust: " + setting.key().path());
      }
    }
    if (!any) {
      dialogue.say(
          "There is nothing to trust: " + hostgatePaths.projectFile() + " does not exist.");
    }
    return untrusted;
  }

  /** Revokes the trust in the project's files, and says which ones had it. */
  public static void revoke(HostgatePaths hostgatePaths, TerminalDialogue dialogue)
      throws IOException {
    boolean any = false;
    for (Path path : filesOf(hostgatePaths)) {
      for (Path revoked : TrustRecords.revoke(hostgatePaths, path)) {
        dialogue.say(revoked + " is no longer trusted.");
        any = true;
      }
    }
    if (!any) {
      dialogue.say("Nothing of " + hostgatePaths.project() + " was trusted.");
    }
  }

  private static List<Path> filesOf(HostgatePaths hostgatePaths) {
    return List.of(hostgatePaths.projectFile(), hostgatePaths.localFile());
  }
}
