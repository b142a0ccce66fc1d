package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each project has caches of its own, over the user's. */
@Tag("full")
class CachesIT extends SandboxFixture {
  @BeforeEach
  void fillCaches() throws Exception {
    given(
        """
        mkdir -p ~/.cache/{tool,huggingface} ~/.m2/repository/a other/.git
        echo real >~/.cache/tool/a; echo hunter2 >~/.cache/huggingface/token
        """);
  }

  @Test
  void aCacheCanBeReadAndChangedWithoutChangingTheUsersOwn() throws Exception {
    assertThat(run("cat ~/.cache/tool/a; echo changed >~/.cache/tool/a"))
        .isEqualTo(new Outcome(0, "real\n", ""));
    assertThat(run("cat ~/.cache/tool/a").out()).isEqualTo("changed\n");
    assertThat(caller.hostgate("run", "--cwd", "other", "cat ~/.cache/tool/a").out())
        .isEqualTo("real\n");
    assertThat(home.resolve(".cache/tool/a")).hasContent("real");
  }

  @Test
  void commandsThatOverlapSeeOneStateAndKeepAllTheirWrites() throws Exception {
    String seen =
        given(
            """
            mkfifo ~/{ready,first,second}; exec 3<>~/ready 4<>~/first 5<>~/second
            "$HOSTGATE" run 'ls ~/.cache/two 2>/dev/null; echo 1 >~/.cache/one; echo >&3; read <&4; cat ~/.cache/two' &
            first=$!; read -r <&3
            "$HOSTGATE" run 'cat ~/.cache/one ~/.cache/*/tok?n; echo 2 >~/.cache/two; echo >&3; read <&5; cat ~/.m2/repository/three' 2>/dev/null &
            read -r <&3; echo >&4; wait $first
            "$HOSTGATE" run 'echo 3 >~/.m2/repository/three'
            echo >&5; wait $!
            for n in {1..8}; do "$HOSTGATE" run "echo >~/.cache/tool/n$n" & done; wait
            "$HOSTGATE" run 'cat ~/.cache/{one,two}; ls ~/.cache/tool | wc -l'
            ls ~/.cache/tool
            """);

    assertThat(seen).isEqualTo("1\n2\n3\n1\n2\n9\na\n");
  }
}
