package dev.hostgate.status;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.run.HoldingMethod;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.sandbox.probe.SandboxRemedies;
import dev.hostgate.state.JsonBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Whether the sandbox works, and how it holds connections.
 *
 * @param holding how connections are held, or null if that was not tested
 * @param kernel the kernel's features, or null if they were not tested
 */
public record SandboxStatus(
    PolicyContext policyContext,
    SandboxCapability capability,
    @Nullable HoldingMethod holding,
    @Nullable KernelFeatures kernel) {
  /** Tests the sandbox afresh, whatever an earlier test has shown. */
  public static SandboxStatus probe(PolicyContext policyContext, Launcher launcher)
      throws IOException {
    Sandbox sandbox = Sandbox.probe(policyContext);
    KernelFeatures kernel = launcher.features();
    return new SandboxStatus(
        policyContext,
        sandbox.capability(),
        HoldingMethod.probe(policyContext, sandbox, launcher),
        kernel);
  }

  /** Tells whether the sandbox is wanted, and this machine has none that the settings accept. */
  public boolean isWantedButUnavailable() {
    return policyContext.sandbox().enabled().value() && !isUsable();
  }

  private boolean isUsable() {
    return capability.level() == SandboxCapability.Level.FULL
        || (capability.level() == SandboxCapability.Level.NETWORK_ONLY
            && !policyContext.sandbox().failIfUnavailable().value());
  }

  /** Returns the state of a sandbox that is enabled. */
  public String stateWord() {
    if (!isUsable()) {
      return "UNAVAILABLE";
    }
    return capability.level() == SandboxCapability.Level.FULL ? "on" : "partial";
  }

  /** Adds the state of an enabled sandbox. Only a shortcoming gets more than one row. */
  void addTo(SummaryRows summary) {
    summary.row("Sandbox", stateWord() + ": " + state());
    if (!capability.faults().isEmpty()) {
      summary.paragraph("", "Cause: " + capability.faults().get(0).cause() + ".", 2);
      summary.row("", "For the remedy, run: hostgate doctor");
      return;
    }
    List<String> limits = new ArrayList<>();
    if (!policyContext.sandbox().holdsConnections()) {
      limits.add("holding is off");
    } else if (holding != null && holding.kind() != HoldingMethod.Kind.TUNNEL) {
      limits.add(holding.kind() == HoldingMethod.Kind.PROXY ? "holding by proxy" : "no holding");
    }
    if (kernel != null && !kernel.supervisesFiles()) {
      limits.add("guarded files read-only");
    }
    if (!limits.isEmpty()) {
      summary.row("Limits", String.join(", ", limits) + ": see hostgate doctor");
    }
  }

  private String state() {
    return switch (capability.level()) {
      case FULL -> capability.program() + " works";
      case NETWORK_ONLY ->
          capability.program() + " sandboxes the network, but not files or sockets";
      case NONE -> "none works";
    };
  }

  void summarise(TextTable table) {
    table.row("Program", state());
    for (SandboxCapability.Fault fault : capability.faults()) {
      table.row("", "Cause: " + fault.cause() + ".");
      table.row("", "Remedy: " + fault.remedy() + ".");
    }
    if (isWantedButUnavailable()) {
      table.row(
          "",
          policyContext.sandbox().failIfUnavailable().value()
              ? "No command runs until then, since failIfUnavailable is set."
              : "Until then a command runs only if it may have the machine's network, and outside the sandbox.");
    }
    if (holding != null) {
      summarise(holding, table);
    }
  }

  private void summarise(HoldingMethod found, TextTable table) {
    if (!policyContext.sandbox().holdsConnections()) {
      table.row(
          "Holding",
          "off: an allowed command gets the machine's network",
          "(" + policyContext.sandbox().hold().origin() + ")");
      return;
    }
    table.row(
        "Holding",
        switch (found.kind()) {
          case TUNNEL -> "a tun device holds every client to the lists";
          case PROXY -> "a proxy holds the clients that use one; others have no network";
          case NONE -> "unavailable, so a command that must be held has no network";
        });
    if (found.why() != null) {
      table.row("", "Cause: " + found.why() + ".");
    }
    if (found.why() != null && found.why().contains(SandboxRemedies.TUN_DEVICE)) {
      table.row("", "Remedy: " + SandboxRemedies.TUN + ".");
    }
  }

  boolean restrictsFiles() {
    return policyContext.sandbox().enabled().value()
        && capability.level() == SandboxCapability.Level.FULL;
  }

  void addTo(JsonBuilder status) {
    List<JsonBuilder> faults = new ArrayList<>();
    for (SandboxCapability.Fault fault : capability.faults()) {
      faults.add(
          new JsonBuilder()
              .with("program", fault.program())
              .with("cause", fault.cause())
              .with("remedy", fault.remedy()));
    }
    status.with(
        "sandbox",
        new JsonBuilder()
            .with("available", isUsable())
            .with("level", capability.level().name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .with("program", capability.program())
            .with("faults", faults));
    if (holding != null) {
      status.with(
          "holding",
          new JsonBuilder().with("way", holding.kind().label()).with("cause", holding.why()));
    }

    access().addTo(status);
  }

  /** Returns what the sandbox lets a command touch. */
  AccessStatus access() {
    return new AccessStatus(
        policyContext, restrictsFiles(), kernel != null && kernel.supervisesFiles());
  }
}
