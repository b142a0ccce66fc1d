package dev.hostgate.wrap;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.FileMask;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.redaction.ReadRules;
import dev.hostgate.registry.AgentBaseline;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.WrappedPath;
import dev.hostgate.settings.LiteralPaths;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsFlags;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an agent gets under {@code hostgate wrap} on this machine, in addition to the user's lists.
 *
 * @param hosts the hosts of the agent's vendor, and of any API that the user's environment names
 *     for it
 */
public record AgentNeeds(AgentBaseline baseline, List<String> hosts, List<WrappedPath> ownPaths) {
  public static AgentNeeds of(AgentBaseline baseline, PolicyContext policyContext) {
    Map<String, String> environment = policyContext.workspace().environment();
    List<String> hosts = new ArrayList<>(baseline.hosts());
    hosts.addAll(namedApis(baseline, environment));
    return new AgentNeeds(
        baseline,
        hosts,
        WrappedPath.of(baseline, policyContext.hostgatePaths().home(), environment));
  }

  /** Tells whether the agent's program is on the user's {@code PATH}. */
  public static boolean isInstalled(AgentBaseline baseline, PolicyContext policyContext) {
    return Splitter.on(':')
        .splitToStream(policyContext.workspace().environment().getOrDefault("PATH", ""))
        .anyMatch(folder -> new File(folder, baseline.program()).isFile());
  }

  /**
   * Returns shell assignments that switch the agent's updates off, unless the user has set them.
   */
  public String assignments(PolicyContext policyContext) {
    return baseline.updateSwitches().stream()
        .filter(variable -> !policyContext.workspace().environment().containsKey(variable))
        .map(variable -> variable + "=1 ")
        .collect(Collectors.joining());
  }

  private static List<String> namedApis(AgentBaseline baseline, Map<String, String> environment) {
    List<String> hosts = new ArrayList<>();
    for (String variable : baseline.endpointVariables()) {
      try {
        URI api = new URI(environment.getOrDefault(variable, ""));
        if (api.getHost() != null) {
          int usual = "http".equals(api.getScheme()) ? 80 : 443;
          hosts.add(api.getHost() + ":" + (api.getPort() < 0 ? usual : api.getPort()));
        }
      } catch (URISyntaxException e) {
        // The agent cannot use this value either, and reports that itself.
      }
    }
    return hosts;
  }

  /**
   * Adds the agent's hosts and sign-in files. They are flags, so managed settings can override
   * them.
   */
  public SettingsFlags addTo(SettingsFlags flags, PolicyContext policyContext) {
    String source = "wrap " + baseline.name();
    SettingsFlags more =
        flags
            .with(SettingKey.ALLOWED_DOMAINS, source, hosts)
            .with(SettingKey.ALLOW_READ, source, signInFiles(policyContext));
    List<String> passed =
        Lists.transform(policyContext.sandbox().passedVariables(), SandboxSettings.Sourced::value);
    for (String variable : baseline.keyVariables()) {
      List<String> targets = new ArrayList<>(AgentBaseline.hostsOfKey(variable));
      if (targets.isEmpty() || passed.contains(variable)) {
        more = more.with(SettingKey.PASS, source, List.of(variable));
      } else {
        targets.addAll(namedApis(baseline, policyContext.workspace().environment()));
        more = more.lending(source, variable, targets);
      }
    }
    return more;
  }

  /**
   * Returns the known credential paths that lie among the agent's own files, whether they exist or
   * not.
   */
  private List<String> signInFiles(PolicyContext policyContext) {
    MaskedWorkspace view = CommandContext.inside(policyContext).view();
    return Stream.concat(
            view.masks().stream()
                .filter(mask -> !mask.reason().equals(ReadRules.DENY))
                .map(FileMask::path),
            view.unmaskedLocations().stream())
        .map(Path::of)
        .filter(
            file ->
                ownPaths.stream()
                    .anyMatch(
                        place -> file.startsWith(place.path()) || file.startsWith(place.real())))
        .map(LiteralPaths::entry)
        .toList();
  }

  /**
   * Creates the agent's folders, as it would at its first start. Only an existing folder can be
   * mounted.
   */
  void makeFolders() throws IOException {
    var own = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
    for (WrappedPath place : ownPaths) {
      if (place.folder()) {
        for (Path folder : Iterables.concat(List.of(place.path()), place.scratch())) {
          if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder, own);
          }
        }
      }
    }
  }
}
