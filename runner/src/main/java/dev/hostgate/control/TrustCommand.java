package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.settings.Layer;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.state.TrustRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate trust}. Each file is read once, and that text is both shown and trusted. */
public final class TrustCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        Controls.command(
                "trust",
                "Show what this project's settings allow, and let that count.",
                "It holds in all worktrees, until a file changes. At a terminal it asks first.")
            .addOption(Syntax.flag("--show", "Only show it."))
            .addOption(Syntax.flag("--yes", "Do not ask."))
            .addOption(Syntax.flag("--revoke", "Take the trust back."));
    spec.usageMessage()
        .footerHeading(Syntax.EXAMPLES)
        .footer("  hostgate trust --show", "  hostgate trust", "  hostgate trust --revoke");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    boolean onlyShow = parsed.hasMatchedOption("--show");
    boolean revoke = parsed.hasMatchedOption("--revoke");
    if (onlyShow && revoke) {
      throw Syntax.misuse(parsed.commandSpec(), "give either --show or --revoke");
    }
    if (!onlyShow) {
      Controls.requirePerson(parsed);
    }
    Dialogue dialogue = new Dialogue(call);
    if (revoke) {
      revoke(Controls.places(parsed, call), dialogue);
      return 0;
    }
    Gatekeeper gate = Controls.gate(parsed, call);
    List<SettingsFile> files = show(gate, dialogue);
    if (onlyShow || files.isEmpty()) {
      return 0;
    }
    new Grants(gate).requireUnmanaged();
    if (call.invocation().isTerminal(0) && !parsed.hasMatchedOption("--yes")) {
      if (!dialogue.confirm("Trust this?")) {
        dialogue.say("Not trusted.");
        return 0;
      }
    }
    for (SettingsFile file : files) {
      TrustRecords.trust(gate.places(), file);
      dialogue.say("Trusted " + file.path() + " until it changes.");
    }
    return 0;
  }

  /** Shows the project's files, and returns those that are still to be trusted. */
  private static List<SettingsFile> show(Gatekeeper gate, Dialogue dialogue)
      throws SettingsException, IOException {
    Places places = gate.places();
    List<SettingsFile> untrusted = new ArrayList<>();
    boolean any = false;
    for (Path path : filesOf(places)) {
      if (!Files.exists(path)) {
        continue;
      }
      any = true;
      SettingsFile file = SettingsFile.read(path, Layer.PROJECT);
      if (file.needingTrust().isEmpty()) {
        dialogue.say(path + " has nothing that needs trust.");
      } else {
        SettingsFile.Trust trust = file.trust(places);
        List<String> offer = TrustOffer.of(file, gate);
        dialogue.say(path + " (" + trust + ") allows:");
        dialogue.say(offer);
        if (trust != SettingsFile.Trust.TRUSTED) {
          untrusted.add(file);
        }
      }
      for (Settings.Setting setting : file.beyondTrust()) {
        dialogue.say("  ignored even with trust: " + setting.key().path());
      }
    }
    if (!any) {
      dialogue.say("There is nothing to trust: " + places.projectFile() + " does not exist.");
    }
    return untrusted;
  }

  private static void revoke(Places places, Dialogue dialogue) throws IOException {
    boolean any = false;
    for (Path path : filesOf(places)) {
      for (Path revoked : TrustRecords.revoke(places, path)) {
        dialogue.say(revoked + " is no longer trusted.");
        any = true;
      }
    }
    if (!any) {
      dialogue.say("Nothing of " + places.project() + " was trusted.");
    }
  }

  private static List<Path> filesOf(Places places) {
    return List.of(places.projectFile(), places.localFile());
  }
}
