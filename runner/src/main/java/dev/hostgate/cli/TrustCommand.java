package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.ControlSupport;
import dev.hostgate.control.Grants;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.control.TrustOffer;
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
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate trust}. Each file is read once, and that text is both shown and trusted. */
public final class TrustCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ControlSupport.command(
                "trust",
                "Show what this project's settings allow, and let that count.",
                "It holds in all worktrees, until a file changes. At a terminal it asks first.")
            .addOption(ArgumentSyntax.flag("--show", "Only show it."))
            .addOption(ArgumentSyntax.flag("--yes", "Do not ask."))
            .addOption(ArgumentSyntax.flag("--revoke", "Take the trust back."));
    spec.usageMessage()
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer("  hostgate trust --show", "  hostgate trust", "  hostgate trust --revoke");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    boolean onlyShow = parsed.hasMatchedOption("--show");
    boolean revoke = parsed.hasMatchedOption("--revoke");
    if (onlyShow && revoke) {
      throw ArgumentSyntax.misuse(parsed.commandSpec(), "give either --show or --revoke");
    }
    if (!onlyShow) {
      ControlSupport.requirePerson(parsed);
    }
    TerminalDialogue dialogue = new TerminalDialogue(call);
    if (revoke) {
      revoke(ControlSupport.places(parsed, call), dialogue);
      return 0;
    }
    PolicyContext policyContext = ControlSupport.gate(parsed, call);
    List<SettingsFile> files = show(policyContext, dialogue);
    if (onlyShow || files.isEmpty()) {
      return 0;
    }
    new Grants(policyContext).requireUnmanaged();
    if (call.invocation().isTerminal(0) && !parsed.hasMatchedOption("--yes")) {
      if (!dialogue.confirm("Trust this?")) {
        dialogue.say("Not trusted.");
        return 0;
      }
    }
    for (SettingsFile file : files) {
      TrustRecords.trust(policyContext.hostgatePaths(), file);
      dialogue.say("Trusted " + file.path() + " until it changes.");
    }
    return 0;
  }

  /** Shows the project's files, and returns those that are still to be trusted. */
  private static List<SettingsFile> show(PolicyContext policyContext, TerminalDialogue dialogue)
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
      for (Settings.Setting setting : file.beyondTrust()) {
        dialogue.say("  ignored even with trust: " + setting.key().path());
      }
    }
    if (!any) {
      dialogue.say(
          "There is nothing to trust: " + hostgatePaths.projectFile() + " does not exist.");
    }
    return untrusted;
  }

  private static void revoke(HostgatePaths hostgatePaths, TerminalDialogue dialogue)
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
