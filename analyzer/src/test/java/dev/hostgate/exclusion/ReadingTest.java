package dev.hostgate.exclusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.workspace.DiskWorkspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private final Map<String, String> environment = new HashMap<>(Map.of("PATH", "/usr/bin:/bin"));

  @TempDir private Path project;

  private boolean onlyReads(String command) {
    return Reading.isAllThat(command, new DiskWorkspace(project, environment));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true",
        "ls -la *.java ~ \"$HOME\"",
        "cd src && grep -rn 'a > b' . 2>/dev/null | head -20; echo $?",
        "(cat a || cat <b) 2>&1 | { wc -l; }\npwd",
        "nl -ba a.py | sed -n '10,20p; 30,+5p;$p'",
        "sed -n '/class A/,/class/p' a.py",
        "find . -name '*.py' -not -path './.git/*'",
        "[ -f a ] && test -d b",
        "printf '%s\\n' a"
      })
  void aChainOfReaders(String command) {
    assertThat(onlyReads(command)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "touch a",
        "ls; rm a",
        "ls && (cat a | tee b)",
        "ls >a",
        "ls >&a",
        "ls 2>>a",
        "{ ls; } &>a",
        "cat <>a",
        ">a",
        "ls >\"$OUT\"",
        "ls {fd}>/dev/null",
        "cat <<<text",
        "cat <<END\ntext\nEND",
        "cat $(touch a)",
        "cat <(touch a)",
        "cat <\"$(touch a)\"",
        "echo ${a[$(touch a)]}",
        "ls | sort",
        "sed -i s/a/b/ a",
        "sed -n 1p -i a",
        "sed -n '1p;w b' a",
        "sed -n '/a/w b/p' a",
        "sed -n \"$SCRIPT\" a",
        "find . -delete",
        "find . -execdir touch a ';'",
        "find . -fprintf a b",
        "find . $ACTION",
        "find . -writable",
        "test -w a",
        "[ -w a ]",
        "printf -v PATH .; ls",
        "PATH=. ls",
        "./ls",
        "$PROGRAM",
        "ls() { touch a; }; ls",
        "trap 'touch a' EXIT; ls",
        "ls &",
        "ls\nif"
      })
  void anythingElse(String command) {
    assertThat(onlyReads(command)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "BASH_ENV, /etc/start",
    "LD_PRELOAD, trace.so",
    "BASH_FUNC_ls%%, () { touch a; }",
    "BASH_FUNC_echo%%, () { touch a; }",
    "PATH, .:/usr/bin:/bin",
    "PATH, /nowhere"
  })
  void theEnvironmentCanBringOtherCode(String name, String value) {
    environment.put(name, value);

    assertThat(onlyReads("echo; ls")).isFalse();
  }

  @Test
  void aWrapperOnPathIsNotTheProgram() throws Exception {
    environment.merge("PATH", project + ":", (system, first) -> first + system);
    assertThat(onlyReads("ls")).isTrue();

    Files.createFile(project.resolve("ls")).toFile().setExecutable(true);

    assertThat(onlyReads("ls")).isFalse();
  }
}
