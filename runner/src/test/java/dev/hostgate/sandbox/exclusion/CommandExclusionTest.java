package dev.hostgate.sandbox.exclusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.workspace.DiskWorkspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandExclusionTest {
  private static final List<String> PATTERNS = List.of("docker *", "deploy now", "gh pr:*");

  private final Map<String, String> environment = new HashMap<>();
  private Path project;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    project = Files.createDirectory(scratch.toRealPath().resolve("project"));
    for (String program : List.of("bin/docker", "bin/deploy", "bin/gh", "project/docker")) {
      Files.createDirectories(scratch.resolve(program).getParent());
      Files.createFile(scratch.resolve(program)).toFile().setExecutable(true);
    }
    for (String name : "cat env grep head jq sed sort tail time timeout tr uniq wc".split(" ")) {
      Files.createFile(scratch.resolve("bin/" + name)).toFile().setExecutable(true);
    }
    environment.put("PATH", scratch.resolve("bin").toString());
  }

  private CommandExclusion of(String command) {
    return CommandExclusion.of(
        command, PATTERNS, new DiskWorkspace(project, environment), List.of(project.toString()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "docker",
        "docker ps -a",
        "'docker' \"ps\" $X",
        "cd sub && docker ps || true; echo done",
        "docker ps | docker load 2>&1 >/dev/null",
        "(deploy now) & { gh pr list; }",
        "NO_COLOR=1 docker ps <<<text",
        "timeout 5 docker ps",
        "timeout -k 1s --signal=INT --foreground 1.5m deploy now",
        "env NO_COLOR=1 CI=true docker ps $X",
        "time -p docker ps",
        "env -- time -f %e timeout 5 docker ps",
        "docker build - <<END\nFROM $BASE\nEND",
        "docker build - <<'END'\nRUN $(ls)\nEND",
        "cat <<END | timeout 5 docker login\n$A_TOKEN\nEND",
        "gh pr create --body \"$(cat <<'END'\nIt's `done` :) $(ls)\nEND\n)\"",
        "echo $A_TOKEN | docker login",
        "docker ps 2>&1 | tail -5",
        "docker ps |& grep -iv -A2 'a.*b' | sort -rn -k2,2 | uniq -c | head -n 3",
        "{ docker ps; docker images; } | grep -e a -e -b | tr -d ' ' | wc -l",
        "gh pr list | jq -r '.[] | .title'"
      })
  void leaves(String command) {
    assertThat(of(command)).isEqualTo(new CommandExclusion(true, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "docker ps; ls",
        "docker ps | sh",
        "docker ps\nls",
        "docker $(ls)",
        "docker `docker ps`",
        "docker <(ls)",
        "docker ps <<END\n$(ls)\nEND",
        "docker ${x:-$(ls)}",
        "docker $((a[$(ls)]))",
        "docker ${x@P}",
        "docker ps >file",
        "{ docker ps; } >>file",
        "echo x >file; docker ps",
        "docker ps </dev/tcp/a.test/80",
        "PATH=. docker ps",
        "LD_PRELOAD=x docker ps",
        "docker() { ls; }; docker",
        "./docker ps",
        "$program; docker ps",
        "for i in 1; do docker ps; done",
        "docker ps; echo $GITHUB_TOKEN",
        "docker $A_TOKEN; echo $_",
        "docker ps; echo ~/.ssh/*",
        "docker ps; echo ${x:-*}",
        "docker ps\n)",
        "env LD_PRELOAD=x.so docker ps",
        "env PATH=. docker ps",
        "env LANG=../x docker ps",
        "env CI=$X docker ps",
        "env -S x docker ps",
        "env -i docker ps",
        "env - docker ps",
        "env -u HOME docker ps",
        "env -C sub docker ps",
        "env; docker ps",
        "env time -o file docker ps",
        "env time -pofile docker ps",
        "timeout $X docker ps",
        "timeout {5,sh} docker ps",
        "timeout -s $X 5 docker ps",
        "timeout 5 ./docker ps",
        "timeout 5 sh; docker ps",
        "./timeout 5 docker ps",
        "docker ps | tail -5 *",
        "docker ps | tail -5 file",
        "docker ps | tail -n $X",
        "docker ps | tail -5 <file",
        "docker ps | tail -5 >file",
        "docker ps | ./tail -5",
        "docker ps | LD_PRELOAD=x.so tail",
        "docker ps | sort -o file",
        "docker ps | sort -rofile",
        "docker ps | sort --compress-program=sh",
        "docker ps | uniq - file",
        "docker ps | wc --files0-from=-",
        "docker ps | grep a file",
        "docker ps | grep -e a file",
        "docker ps | grep a -i",
        "docker ps | grep -r a",
        "docker ps | grep -f file",
        "docker ps | grep -- a file",
        "docker ps | sed p",
        "docker ps | jq env",
        "docker ps | jq '. | $ENV'",
        "docker ps | jq . file",
        "docker ps; cat",
        "docker ps; echo $A_TOKEN | cat",
        "docker ps; echo ~/.ssh/* | cat",
        "docker ps | cat <<<$A_TOKEN",
        "docker ps; { true | cat 0<&2; } 2<<<$A_TOKEN",
        "cat <<END | docker load\n$(ls)\nEND",
        "docker \"$(cat <<END\n$(ls)\nEND\n)\"",
        "docker \"$(cat file <<END\nEND\n)\"",
        "docker \"$(cat <<END >file\nEND\n)\"",
        "docker \"$(cat <<END\nEND\nls)\"",
        "docker \"$(cat <<END | sh\nls\nEND\n)\"",
        "docker ps; echo \"$(cat <<END\n$A_TOKEN\nEND\n)\"",
        "docker ps; echo $(cat <<END\n*\nEND\n)"
      })
  void staysInsideWithAReason(String command) {
    assertThat(of(command).leaves()).isFalse();
    assertThat(of(command).obstacle()).isNotBlank();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls",
        "dockerd",
        "deploy now too",
        "deploy $X",
        "gh 'pr list'",
        "echo docker",
        "sudo docker ps",
        "timeout 5 ls",
        "env -S 'docker ps'",
        "echo a | tail -5"
      })
  void isNotExcluded(String command) {
    assertThat(of(command)).isEqualTo(CommandExclusion.NONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeout", "tail", "cat"})
  void aWrapperOrFilterOfTheProjectOrAFunctionOfThatNameStaysInside(String name) throws Exception {
    String command = "timeout 5 gh pr view \"$(cat <<END\n1\nEND\n)\" | tail -5";
    environment.merge("PATH", project + ":", (old, first) -> first + old);
    assertThat(of(command).leaves()).isTrue();

    Files.createFile(project.resolve(name)).toFile().setExecutable(true);
    assertThat(of(command).obstacle()).startsWith(name + " is a file in the project");
    environment.put("BASH_FUNC_" + name + "%%", "() { ls; }");
    assertThat(of(command).obstacle()).isEqualTo(name + " is an exported function");
  }

  @Test
  void aWrapperWouldLookForATildeFolderInTheProject() {
    environment.merge("PATH", "~/bin:", (old, first) -> first + old);

    assertThat(of("docker ps").leaves()).isTrue();
    assertThat(of("timeout 5 docker ps").obstacle()).contains("only bash expands");
  }

  @Test
  void aProgramOfTheProjectOrAFunctionOfThatNameStaysInside() {
    environment.put("BASH_FUNC_deploy%%", "() { ls; }");
    environment.merge("PATH", project + ":", (old, first) -> first + old);

    assertThat(of("docker ps").obstacle()).contains("in the project");
    assertThat(of("deploy now").obstacle()).contains("exported function");
  }
}
