package dev.hostgate.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
import dev.hostgate.settings.Flags;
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
  private Gatekeeper gate;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    home = scratch.toRealPath();
    project = home.resolve("a \") (allow default) ;");
    Files.createDirectories(project.resolve(".git/hooks"));
    Files.createDirectories(home.resolve(".npm"));
    Files.writeString(home.resolve(".npmrc"), "_auth=x");
    gate = Gatekeeper.open(project, Map.of("HOME", home.toString()), Flags.NONE);
  }

  private List<String> steps(String array, boolean network) throws Exception {
    Passage passage = Passage.of(gate, "true", false).withoutStandIns(gate);
    Confinement confinement =
        new Boundaries(gate, passage.view()).withCaches().confinement(network);
    byte[] steps =
        new Seatbelt("sandbox-exec").fence(confinement, new Fence.Builder()).steps().bytes();
    String script = new String(steps, UTF_8) + " && printf '%s\\0' \"${" + array + "[@]}\"";
    Process bash = new ProcessBuilder("bash", "-c", script).start();
    return List.of(new String(bash.getInputStream().readAllBytes(), UTF_8).split("\0"));
  }

  private boolean allows(String operation, Path path) throws Exception {
    List<String> arguments = steps("fence", false);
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
    String name = "npm_config_cache=";
    String set =
        steps("additions", false).stream().filter(each -> each.startsWith(name)).findAny().get();

    assertThat(allows("file-write-data", Path.of(set.substring(name.length()), "a"))).isTrue();
  }

  @Test
  void allowsTheNetworkOnlyForOnAndQuotesNoPath() throws Exception {
    assertThat(steps("fence", false).get(2))
        .startsWith("(version 1)\n(deny default)")
        .doesNotContain("network", "trustd", "allow default");
    assertThat(steps("fence", true).get(2)).contains("(allow network-outbound (remote ip");
  }
}
