package dev.hostgate.sandbox.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.settings.SettingsFlags;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the macOS profile by its rule that the last match wins. sandbox-exec itself is not run. */
class SeatbeltTest {
  private static final Pattern RULE =
      Pattern.compile("\\((allow|deny) (\\S+) \\((subpath|literal) \\(param \"(P\\d+)\"");

  private Path home;
  private Path project;
  private PolicyContext policyContext;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    home = scratch.toRealPath();
    project = home.resolve("a \") (allow default) ;");
    Files.createDirectories(project.resolve(".git/hooks"));
    Files.createDirectories(home.resolve(".npm"));
    Files.writeString(home.resolve(".npmrc"), "_auth=x");
    policyContext =
        PolicyContext.open(project, Map.of("HOME", home.toString()), SettingsFlags.NONE);
  }

  private PreparedSandbox prepare(boolean network, int proxyPort) throws Exception {
    CommandContext commandContext =
        CommandContext.of(policyContext, "true", false).withoutRedactedCopies(policyContext);
    SandboxPolicy sandboxPolicy =
        new SandboxPolicyBuilder(policyContext, commandContext).withProxy(proxyPort).build(network);
    return new Seatbelt("sandbox-exec").prepare(sandboxPolicy, null);
  }

  private boolean allows(String operation, Path path) throws Exception {
    List<String> arguments = prepare(false, 0).arguments();
    boolean allowed = operation.equals("file-read-data");
    for (Matcher rule = RULE.matcher(arguments.get(2)); rule.find(); ) {
      String name = rule.group(4) + "=";
      String value = arguments.stream().filter(each -> each.startsWith(name)).findAny().get();
      Path filter = Path.of(value.substring(name.length()));
      if (operation.startsWith(rule.group(2).replace("*", ""))
          && (rule.group(3).equals("literal") ? path.equals(filter) : path.startsWith(filter))) {
        allowed = rule.group(1).equals("allow");
      }
    }
    return allowed;
  }

  @Test
  void hasTheSamePolicyAsOnLinux() throws Exception {
    assertThat(allows("file-write-data", project.resolve(".git/index"))).isTrue();
    assertThat(allows("file-write-data", project.resolve(".git/hooks/a"))).isFalse();
    assertThat(allows("file-write-create", project.resolve(".claude/settings.json"))).isFalse();
    assertThat(allows("file-write-unlink", project.resolve(".git"))).isFalse();
    assertThat(allows("file-write-data", home.resolve(".npm/a"))).isFalse();
    assertThat(allows("file-read-data", home.resolve(".npm/a"))).isTrue();
    assertThat(allows("file-read-data", home.resolve(".npmrc"))).isFalse();
  }

  @Test
  void sendsAToolToAWritableCacheOfTheProjectsOwn() throws Exception {
    String cache = prepare(false, 0).variables().get("npm_config_cache");

    assertThat(allows("file-write-data", Path.of(cache, "a"))).isTrue();
  }

  @Test
  void aHeldCommandReachesOnlyItsProxyAndNoSysctlShowsAnEnvironment() throws Exception {
    assertThat(prepare(false, 4711).arguments().get(2))
        .containsOnlyOnce("(allow network")
        .contains("(remote ip \"localhost:4711\")", "(socket-domain AF_UNIX)", "(sysctl-name ")
        .doesNotContain("mDNSResponder", "kern.procargs", "\"kern.\"", "sysctl-read)");
  }

  @Test
  void allowsTheNetworkOnlyForOnAndQuotesNoPath() throws Exception {
    assertThat(prepare(false, 0).arguments().get(2))
        .startsWith("(version 1)\n(deny default)")
        .doesNotContain("network", "trustd", "allow default");
    assertThat(prepare(true, 0).arguments().get(2)).contains("(allow network-outbound (remote ip");
  }
}
