package dev.hostgate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.policy.entry.EntryLists;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.registry.Presets;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.workspace.DiskWorkspace;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictedHostsTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "curl https://a.test,               a.test:443,                         true",
    "curl https://a.test,               a.test:22,                          false",
    "curl https://a.test,               a.test,                             true",
    "curl https://a.test,               x.a.test:443,                       false",
    "ping a.test,                       a.test:22,                          true",
    "curl 10.0.0.1,                     10.0.0.1:80,                        true",
    "curl 10.0.0.1,                     10.0.0.2:80,                        false",
    "ls,                                a.test,                             false",
    "npm install x,                     @npm:443,                           true",
    "npm install x,                     github.com:443,                     false",
    "npm install x,                     registry.yarnpkg.com:443,           false",
    "curl https://registry.yarnpkg.com, @npm:443,                           true",
    "curl https://pypi.org,             files.pythonhosted.org:443,         true",
    "git fetch https://github.com/a/b,  objects.githubusercontent.com:443,  true",
    "git fetch https://github.com/a/b,  services.gradle.org:443,            false",
    "curl https://services.gradle.org,  github.com:443,                     true",
    "curl https://services.gradle.org,  api.github.com:443,                 false",
    "aws s3 ls s3://mine,               theirs.s3.amazonaws.com:443,        false",
    "hf download gpt2,                  cas-server.xethub.hf.co:443,        true",
    "git fetch https://github.com/a/b,  releases.astral.sh:443,             false",
    "brew install x,                    ghcr.io:443,                        true",
    "curl pkg-containers.githubusercontent.com, api.github.com:443,         false",
  })
  void covers(String command, String target, boolean covered) {
    Workspace disk = new DiskWorkspace(folder, Map.of("HOME", folder.toString()));
    NetworkPolicy empty =
        new NetworkPolicy(EntryLists.allowing(), EntryLists.denying(), null, null);
    PredictedHosts predicted =
        PredictedHosts.of(
            DecisionEngine.decide(
                command, empty, text -> CommandAnalyzer.analyse(text, disk, List.of())));

    String written = target.replace("@npm", Presets.entries("npm").get(0));
    assertThat(predicted.covers(EntryLists.endpoint(written))).isEqualTo(covered);
  }
}
