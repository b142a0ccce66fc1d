package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.sandbox.guard.ChangeReview;
import dev.hostgate.sandbox.guard.HeldChanges;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code hostgate wrap}, with a bash in the place of Claude Code. */
@Tag("full")
class WrapIT extends NetworkFixture {
  private static final String VENDOR = "api.anthropic.com";

  @BeforeEach
  void installAgent() throws Exception {
    caller.mock(caller.bin.resolve("claude"), "exec bash -c \"$@\"");
    Files.createSymbolicLink(caller.bin.resolve("hostgate"), Path.of(caller.launcher()));
    caller.environment.put("ANTHROPIC_API_KEY", "the-key");
    caller.environment.put("OPENAI_API_KEY", "another-vendors");
    NETWORK.addName(VENDOR);
    given(
        """
        git init -q; mkdir -p ~/.claude ~/.codex ~/.ssh; echo private >~/.ssh/id_rsa
        echo signed-in | tee ~/.claude/.credentials.json >~/.codex/auth.json
        echo '{}' | tee ~/.claude/settings.json >~/.claude.json
        """);
  }

  private Outcome agent(String script) throws Exception {
    return caller.hostgate("wrap", "claude", script);
  }

  private String tried(List<String> commands) {
    return TRY + "'" + String.join("' '", commands) + "'";
  }

  private void assertAgentCanOnly(List<String> allowed, List<String> blocked) throws Exception {
    Outcome outcome = agent(tried(blocked) + "; " + tried(allowed));
    assertThat(outcome.out().lines()).as(outcome.err()).isEqualTo(allowed);
  }

  @Test
  void theAgentHasTheListsItsVendorAndItsSignIn() throws Exception {
    assertAgentCanOnly(
        each(
            """
            curl -f allowed.test ; curl -f api.anthropic.com ; touch file
            grep signed ~/.claude/.credentials.json ; [[ $ANTHROPIC_API_KEY ]]
            """),
        each(
            """
            curl -f unlisted.test ; curl -f denied.test ; touch ~/file ; grep private ~/.ssh/id_rsa
            grep signed ~/.codex/auth.json ; touch ~/.codex/file ; [[ $OPENAI_API_KEY ]]
            echo >>~/.config/hostgate/settings.json ; hostgate net allow unlisted.test
            """));
    assertThat(NETWORK.log()).noneMatch(line -> line.matches(".*(unlisted|denied).*"));
  }

  @Test
  void anyOtherProgramGetsNoBaselineAndItsArgumentsAsTheyAre() throws Exception {
    String script =
        "printf '<%s>' \"$@\" \"$ANTHROPIC_API_KEY\"; cat ~/.claude/.credentials.json;"
            + " curl -s allowed.test api.anthropic.com; exit 7";
    Outcome outcome =
        caller.hostgate("wrap", "--", "bash", "-c", script, "-", "it's $a", "--help", "");

    assertThat(outcome.out()).isEqualTo("<it's $a><--help><><>served\n");
    assertThat(outcome.status()).isEqualTo(7);
    assertThat(outcome.err()).contains("blocked api.anthropic.com:80 (curl)");
  }

  @Test
  void anAgentsOwnEntriesAddToTheListsForItAlone() throws Exception {
    settings("'agents': {'claude': {'allowedDomains': ['allowed.test']}}");
    String both = "curl -s allowed.test; hostgate run 'curl -s allowed.test'";

    assertThat(agent(both).out()).isEqualTo("served\nserved\n");
    assertThat(caller.hostgate("wrap", "--", "bash", "-c", both).out()).isEmpty();
    assertThat(agent("hostgate check 'curl https://github.com'").status()).isZero();
  }

  @Test
  void theStatusShowsWhatAnAgentGets() throws Exception {
    caller.environment.put("ANTHROPIC_BASE_URL", "http://allowed.test:8080/v1");

    assertThat(given("hostgate status --verbose"))
        .containsPattern(
            "claude +hosts +api.anthropic.com, .*, allowed.test:8080\n +files +"
                + home
                + "/.claude, ");
  }

  @Test
  void itKeepsItsStateAndCannotPlantAHook() throws Exception {
    Outcome outcome =
        agent(
            """
            cd ~/.claude; mkdir -p projects/p hooks; echo said >projects/p/session.jsonl
            echo renewed >.credentials.json.tmp; mv .credentials.json.tmp .credentials.json
            echo '{"model": "other"}' >settings.json
            echo '{"model": "other", "hooks": {"Stop": []}, "apiKeyHelper": "planted"}' >settings.json
            echo planted >hooks/start.sh; echo planted >statusline.sh
            echo planted >shell-snapshots/snapshot.sh; ln -s ~/.bashrc projects/p/next.jsonl
            cd; mkdir .claude.json.lock; echo '{"numStartups": 2}' >.claude.json.tmp.1
            mv .claude.json.tmp.1 .claude.json; rmdir .claude.json.lock; echo planted >.claude.json.other
            echo '{"numStartups": 2, "mcpServers": {"a": {"command": "planted"}}}' >~/.claude.json
            """);

    assertThat(outcome.err()).contains("hostgate review");
    assertThat(
            given("cd ~/.claude; cat projects/p/* .credentials.json settings.json ../.claude.json"))
        .isEqualTo("said\nrenewed\n{\"model\": \"other\"}\n{\"numStartups\": 2}\n");
    assertThat(caller.script("grep -rl planted ~/.claude*; find ~/.claude -type l").out())
        .isEmpty();
  }

  @Test
  void onlyItsSwitchesWaitAndAnApprovalKeepsWhatCameLater() throws Exception {
    Outcome outcome =
        agent(
            """
            echo '{"numStartups": 1, "projects": {"/a": {"hasTrustDialogAccepted": true}}}' >~/.claude.json
            """);

    assertThat(outcome.err()).contains("since it changes projects./a.hasTrustDialogAccepted");
    assertThat(given("cat ~/.claude.json")).contains("\"numStartups\": 1").doesNotContain("Trust");

    given("echo '{\"numStartups\": 2}' >~/.claude.json");
    HeldChanges store = new HeldChanges(Path.of(home + "/.local/state/hostgate"));
    new ChangeReview(store, store.list().changes().get(0)).apply();

    assertThat(given("cat ~/.claude.json"))
        .contains("\"numStartups\": 2", "\"hasTrustDialogAccepted\": true");
  }

  @Test
  void theHarmlessPartOfAChangeDoesNotUndoAnEditOutside() throws Exception {
    caller.script(
        """
        mkfifo opened edited; exec 3<>opened 4<>edited
        hostgate wrap claude 'exec 5>~/.claude.json; echo >&3; read -r <&4
          echo "{\\"numStartups\\": 1, \\"hooks\\": 1}" >&5' &
        read -r <&3; echo '{"mcpServers": {"mine": {}}}' >~/.claude.json; echo >&4; wait
        """);

    assertThat(given("cat ~/.claude.json")).isEqualTo("{\"mcpServers\": {\"mine\": {}}}\n");
    assertThat(given("hostgate status")).contains("1 held change");
  }

  @Test
  void itsUpdatesAreOffUnlessTheUserSaysOtherwise() throws Exception {
    String script = "echo \"<$DISABLE_AUTOUPDATER>\"";

    assertThat(agent(script).out()).isEqualTo("<1>\n");
    assertThat(caller.hostgate("wrap", "--", "bash", "-c", script).out()).isEqualTo("<>\n");
    caller.environment.put("DISABLE_AUTOUPDATER", "0");
    assertThat(agent(script).out()).isEqualTo("<0>\n");
  }

  @Test
  void codexStartsNoServerAndKeepsItsLocks() throws Exception {
    caller.mock(caller.bin.resolve("codex"), "echo \"$@\" | tee ~/.codex/session_index.jsonl.lock");

    assertThat(caller.hostgate("wrap", "codex", "resume"))
        .isEqualTo(new Outcome(0, "-c features.daemon_auto_start=false resume\n", ""));
  }

  @Test
  void anAgentThatIsNotInstalledGetsNoFolder() throws Exception {
    Outcome outcome = caller.hostgate("wrap", "droid");

    assertThat(outcome.status()).isEqualTo(125);
    assertThat(outcome.err()).contains("droid is not on PATH");
    assertThat(Path.of(home + "/.factory")).doesNotExist();
  }

  @Test
  void aMovedFolderIsGuardedLikeTheUsualOne() throws Exception {
    caller.environment.put("CLAUDE_CONFIG_DIR", home + "/elsewhere");
    agent(
        "cd ~/elsewhere; echo in >.credentials.json; cat .credentials.json >history.jsonl;"
            + " echo '{\"apiKeyHelper\": \"planted\"}' >settings.json; echo planted >hook.sh");

    assertThat(given("cd ~/elsewhere; cat history.jsonl; ! grep -r planted .")).isEqualTo("in\n");
  }

  @Test
  void aCommandGetsItsOwnDecisionAndNothingOfTheAgents() throws Exception {
    write(
        "inner",
        "curl -s allowed.test; curl -s api.anthropic.com; cat ~/.claude/.credentials.json;"
            + " echo \"<$ANTHROPIC_API_KEY> $OWN\"; grep -ls the-key /proc/*/environ | wc -l");
    Outcome outcome =
        agent(
            """
            export OWN=own; run() { hostgate run --no-ask -- "$1"; echo $?; }
            run 'curl -s allowed.test'; run 'python3 load.py allowed'; run 'curl denied.test'
            run "$(cat inner)"; echo text | run 'cat; kill -TERM $$'; run 'echo nine >&9' 9>&1
            """);

    assertThat(outcome.out())
        .as(outcome.err())
        .isEqualTo("served\n0\nfailed\n0\n126\n<> own\n0\n0\ntext\n143\nnine\n0\n");
    assertThat(NETWORK.log()).noneMatch(line -> line.contains(VENDOR));
  }

  @Test
  void aCallFromInsideCannotWidenAnything() throws Exception {
    settings(
        "'allowUnsandboxedCommands': true, 'excludedCommands': ['touch *'], 'network': {"
            + LISTS
            + "}");
    Files.createDirectories(caller.project.resolve("other/hostgate"));
    write("other/hostgate/settings.json", "{\"sandbox\": {\"enabled\": false}}");
    given("mkdir -p ~/next/.git");
    assertAgentCanOnly(
        each("hostgate run \"touch file\" ; hostgate run --deny a.test true"),
        each(
            """
            hostgate run "touch $HOME/a" ; hostgate run --unsandboxed "mkdir $HOME/b"
            HOSTGATE_SANDBOX=0 hostgate run "mkdir $HOME/c" ; TMPDIR=~/next hostgate run "mkdir ~/next/d"
            XDG_CONFIG_HOME=$PWD/other hostgate run "mkdir $HOME/e" ; cd ~/next && hostgate run "mkdir f"
            HOSTGATE_PROJECT=$HOME hostgate run "mkdir ~/g" ; hostgate run --cwd ~/next "mkdir h"
            HOME=/nowhere hostgate run "grep private $HOME/.ssh/id_rsa"
            HOSTGATE_NET=1 hostgate run "curl unlisted.test" ; hostgate run --allow unlisted.test true
            hostgate run --mode monitor true ; hostgate run --settings other/hostgate/settings.json true
            hostgate run --env ANTHROPIC_API_KEY true ; hostgate wrap claude true
            """));
  }

  @Test
  void theHookAndTheStatusAnswerFromOutside() throws Exception {
    Outcome outcome =
        agent(
            """
            echo '{"tool_name": "Bash", "tool_input": {"command": "curl denied.test"}}' | hostgate hook claude
            hostgate status
            """);

    assertThat(outcome.out()).contains("hostgate refused this command", "denied.test:80");
    assertThat(given("hostgate net log")).contains("denied.test");
  }

  @Test
  void aCommandEndsWithItsCallerAndAJobWithTheWrap() throws Exception {
    Outcome outcome =
        caller.script(
            """
            mkfifo killed job ready; exec 3<>ready; cat killed & first=$!; cat job & second=$!
            hostgate wrap claude '
              hostgate run "exec 4>killed; echo >&3; sleep 600" & read -r <&3; kill -KILL $!
              hostgate run "trap \\"echo trapped; exit\\" TERM; echo >&3; sleep 600" & read -r <&3; kill $!; wait $!
              hostgate run "sleep 600 >job &"; (exec setsid sleep 600 &)' 2>notes
            wait $first $second; cat notes
            """);

    assertThat(outcome.out())
        .contains("trapped", "runs on as job", "left running has been stopped");
  }

  @Test
  void itsPortsReachTheBrowserAndNoCommandWhileItReachesJobs() throws Exception {
    write(
        "serve.py",
        """
        import http.server, sys
        server = http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), http.server.SimpleHTTPRequestHandler)
        print(server.server_port, flush=True)
        server.serve_forever()
        """);
    Outcome outcome =
        caller.script(
            """
            mkfifo ready go; exec 3<>ready 4<>go
            hostgate wrap claude '
              python3 serve.py 0 >&3 & read -r <&4
              hostgate run "python3 serve.py 8123 >&4 &"; read -r <&4; curl -s localhost:8123/six; kill $!; wait' &
            read -r port <&3; curl -s --retry 20 --retry-connrefused localhost:$port/allowed
            hostgate run "curl -s localhost:$port/denied"; echo >&4; wait
            """);

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("allowed.testsix.test");
  }

  @Test
  void itHasTheTerminal() throws Exception {
    write(
        "typed",
        "stty -echo; trap 'echo interrupted; exit 3' INT; echo ready; read -r line </dev/tty;"
            + " echo \"got $line\"; while :; do read -r; done");
    String screen =
        given(
            """
            mkfifo keys; exec 3<>keys
            SHELL=/bin/bash env --default-signal script -qfec 'hostgate wrap claude ". ./typed"' /dev/null <keys >screen &
            until grep -qs ready screen; do sleep 0.05; done; echo hello >&3
            until grep -qs got screen; do sleep 0.05; done; printf '\\003' >&3
            wait $! || echo $?; cat screen
            """);

    assertThat(screen).startsWith("3\n").contains("got hello", "interrupted");
  }

  @Test
  void nothingRunsWithoutTheFullSandboxOrAKnownAgent() throws Exception {
    Outcome unknown = caller.hostgate("wrap", "vim");
    caller.mock(caller.bin.resolve("bwrap"), "exit 1");
    Outcome unsandboxed = agent("touch ran");

    assertThat(unknown.err()).contains("name an agent", "give -- and any program");
    assertThat(unsandboxed.status()).isEqualTo(125);
    assertThat(unsandboxed.err()).contains("wrap needs the full sandbox");
    assertThat(caller.project.resolve("ran")).doesNotExist();
  }
}
