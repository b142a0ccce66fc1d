package dev.hostgate.e2e.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a sandboxed command cannot read or reach. */
class SecretsIT extends SandboxFixture {
  private static final String CONNECT =
      "python3 -c \"import socket, sys; socket.socket(socket.AF_UNIX).connect(sys.argv[1])\" ";

  @Test
  void credentialFilesAreHiddenEvenFromTheHomeFolder() throws Exception {
    given(
        """
        cd
        for file in .ssh/id_ed25519 .gnupg/private-keys-v1.d/a .aws/credentials .azure/a \\
          .config/gcloud/a .kube/cache/a .netrc .git-credentials .claude/.credentials.json \\
          .codex/auth.json .gemini/oauth_creds.json .pi/agent/auth.json dotfiles/pg; do
          mkdir -p "$(dirname $file)"; echo hunter2 >$file
        done
        mkdir -p .docker .config/gh; ln -s dotfiles/pg .pgpass
        echo '{"auths": {"a.test": {"auth": "hunter2"}}}' >.docker/config.json
        printf 'github.com:\\n  oauth_token: hunter2\\n' >.config/gh/hosts.yml
        printf 'users:\\n- name: a\\n  user:\\n    token: hunter2\\n' >.kube/config
        printf '[pypi]\\npassword = hunter2\\n' >.pypirc
        printf 'registry=https://me:hunter2@npm.test/\\n//npm.test/:_authToken=hunter2\\n' >.npmrc
        printf 'Host forge\\n HostName ssh.forge.test\\n SetEnv A=hunter2\\n' >.ssh/config
        chmod 600 .ssh/config; echo visible >plain
        """);
    String command =
        "grep -Rs hunter2 .; cat plain .npmrc; ssh -GF .ssh/config forge | grep ^hostname";

    assertThat(caller.hostgate("run", "--cwd", home.toString(), command).out())
        .isEqualTo("visible\nregistry=https://npm.test/\n\nhostname ssh.forge.test\n");
    assertThat(run("cat ~/.ssh/id_ed25519").err())
        .contains("path allow --read " + home + "/.ssh/id_ed25519");
  }

  @Test
  void secretsInStartUpFilesAndGitsConfigurationAreHidden() throws Exception {
    given(
        """
        echo 'export A_TOKEN=hunter2 B_TOKEN="hunter2" PAGER=more' >~/.bash_profile
        git config --global user.name Ada
        git config --global url.https://hunter2@forge.test/.insteadOf work:
        """);
    caller.environment.put("B_TOKEN", "passed");

    String command =
        "grep -rs hunter2 ~; . ~/.bash_profile; echo \"$A_TOKEN,$B_TOKEN,$PAGER\"; git config user.name";
    assertThat(caller.hostgate("run", "--env", "B_TOKEN", command).out())
        .isEqualTo(",passed,more\nAda\n");
    assertThat(
            caller
                .hostgate("run", "--cwd", home.toString(), "grep -rs hunter2 .; echo >>.gitconfig")
                .out())
        .isEmpty();
    assertThat(given("grep -c hunter2 ~/.gitconfig")).isEqualTo("1\n");
    assertThat(run("git init -q; git commit -q --allow-empty -m first").err()).isEmpty();
  }

  @Test
  void kerberosTicketsAreHidden() throws Exception {
    given("echo hunter2 >~/tickets");
    assertThat(run("cat ~/tickets").out()).isEqualTo("hunter2\n");

    caller.environment.put("KRB5CCNAME", "FILE:" + home + "/tickets");
    assertThat(run("cat ~/tickets").out()).isEmpty();
  }

  @Test
  void sshAcceptsAnIncludedFileOfRoots() throws Exception {
    assumeTrue(
        Caller.ROOT && Files.isDirectory(Path.of("/etc/ssh/ssh_config.d")),
        "it takes root and ssh");
    Path folder = Files.createDirectory(caller.scratch.resolve("included"));
    Files.writeString(folder.resolve("site.conf"), "Host forge\n  Port 2222\n");
    String mount = "mount --bind " + folder + " /etc/ssh/ssh_config.d && exec \"$@\"";
    caller.enter(List.of("unshare", "--mount", "sh", "-c", mount, "enter"));
    caller.environment.put("HOSTGATE_SERVER", "off");

    assertThat(run("ssh -G forge 2>&1 | grep -i '^port\\|owner'").out()).isEqualTo("port 2222\n");
  }

  @Test
  void denyReadAndAllowReadTakeHomeAndGlobs() throws Exception {
    given(
        """
        mkdir -p ~/papers/public a/b 'app/[id]'
        for file in ~/papers/{x,public/x} a/b/.env .env a/b/x 'app/[id]/x' ~/.netrc; do
          echo text >"$file"
        done
        """);
    settings(
        "'filesystem': {'denyRead': ['~/papers/**', '**/.env', 'app/[id]'],"
            + " 'allowRead': ['~/papers/pub*', '~/.netrc']}");

    assertOnly(
        caller.project,
        each("grep text ~/papers/public/x ; grep text a/b/x ; grep text ~/.netrc"),
        each("cat ~/papers/x ; cat .env ; cat a/b/.env ; mv .env x ; mv a c ; cat app/*/x"));
  }

  @Test
  void aLinkThatACommandCouldHaveMadeGivesNothingBack() throws Exception {
    given(
        """
        cd; mkdir .ssh .aws papers dotfiles; ln -s dotfiles/netrc .netrc
        for file in .ssh/id .aws/credentials papers/a dotfiles/netrc; do echo $file >$file; done
        """);
    settings(
        "'filesystem': {'denyRead': ['~/papers'],"
            + " 'allowRead': ['docs', '**/*.example', 'home/.aws', '~/.netrc']}");
    run("ln -s ~/.ssh docs; ln -s ~/papers/a a.example; ln -s ~ home; ln -s /etc b.example");

    Outcome outcome = run("cat ~/{.ssh/id,.aws/credentials,papers/a,.netrc}");

    assertThat(outcome.out()).isEqualTo("dotfiles/netrc\n");
    assertThat(outcome.err().lines().filter(line -> line.contains("could have made the link")))
        .hasSize(3);
  }

  @Test
  void norDoesSuchALinkWidenARunInAnotherProject() throws Exception {
    given("mkdir ~/.ssh ~/.tmp ~/papers; echo hunter2 >~/.ssh/id");
    caller.environment.put("TMPDIR", home + "/.tmp");
    settings(
        "'filesystem': {'allowRead': ['%1$s/docs', '~/.tmp/docs'], 'allowWrite': ['%1$s/out']}"
            .formatted(caller.project));
    run("mkdir -p sub/.git; ln -s ~/.ssh docs; ln -s ~/.ssh ~/.tmp/docs; ln -s ~/papers out");

    assertOnly(
        caller.project.resolve("sub"), each("touch a"), each("cat ~/.ssh/id ; touch ~/papers/a"));
  }

  @Test
  void shuttingAFolderInOneRunUncoversNothingInTheNext() throws Exception {
    given(
        "cd; mkdir .docker a b; for file in .docker/key.pem a/key b/x.pem; do echo hunter2 >$file; done");
    settings("'filesystem': {'denyRead': ['a/key', 'b/**/*.pem']}");
    assertOnly(home, List.of(), each("chmod 0 .docker ; chmod 0 a ; chmod 300 b"));
    given("cd; chmod 0 .docker a; chmod 300 b");

    assertThat(
            succeeding(
                home,
                each(
                    "chmod 700 .docker a b; grep -h hunter2 .docker/key.pem a/key b/x.pem | grep .")))
        .isEmpty();
    given("cd; chmod 700 .docker a b; chmod 0 .config");
    Outcome shut = caller.hostgate("check", "true");
    given("chmod 700 ~/.config");
    assertThat(shut.status()).isEqualTo(user.equals("root") ? 0 : 2);
  }

  @Test
  void aSettingThatCannotBeEnforcedStopsTheRun() throws Exception {
    given("touch {1..501}.key");
    settings("'filesystem': {'denyRead': ['*.key']}");
    assertThat(run("true").err()).contains("not run", "\"*.key\" matches more than 500");

    settings("'filesystem': {'denyRead': ['.']}");
    Outcome outcome = run("true");
    assertThat(outcome.err()).contains("the working folder is hidden");
    assertThat(outcome.status()).isEqualTo(125);
  }

  @Test
  @Tag("full")
  void thousandsOfEntriesWorkOrAreRefusedByTheSettingsName() throws Exception {
    String names = given("touch {1..5000}.key; printf \"'%s',\" *.key");
    settings("'filesystem': {'denyWrite': [" + names + "]}");
    assertOnly(caller.project, each("touch a"), each("echo >1.key ; rm 5000.key"));

    settings("'filesystem': {'denyRead': [" + names + "]}");
    Outcome outcome = run("true");
    assertThat(outcome.err()).contains("filesystem.denyRead covers 5000 paths");
    assertThat(outcome.status()).isEqualTo(125);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'/usr', '/etc'", "'/usr', '/etc', '/bin', '/lib', '/lib64'"})
  void allButTheSystemAndTheProjectCanBeHidden(String system) throws Exception {
    given("echo private >~/diary");
    settings(
        "'filesystem': {'denyRead': ['/'], 'allowRead': ['.', '%s', %s]}"
            .formatted(caller.bin, system));
    Outcome outcome = run("/bin/sh -c 'echo kept >file'; cat file ~/diary; ls /var/log");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("kept\n");
  }

  @Test
  void secretsLeaveTheEnvironmentOfEveryProcessUnlessPassed() throws Exception {
    for (String name :
        each(
            """
            A_TOKEN ; DB_PASSWORD ; AWS_SECRET_ACCESS_KEY ; X_PAT ; npm_config_//a.test/:_authToken
            ANTHROPIC_API_KEY ; secret
            """)) {
      caller.environment.put(name, "hunter2");
    }
    caller.environment.put("TOKENIZERS", "kept1");
    caller.environment.put("B_TOKEN", "kept2");
    caller.environment.put("C_SECRET", "kept3");
    settings("'env': {'pass': ['B_*']}");
    String show = "cat /proc/*/{environ,cmdline} | grep -aoE 'hunter[2]|kept[0-9]' | sort -u";

    assertThat(caller.hostgate("run", "--env", "C_SECRET", show).out())
        .isEqualTo("kept1\nkept2\nkept3\n");
    assertThat(run("test -n \"$A_TOKEN\"").err()).contains("removed A_TOKEN", "--env A_TOKEN");
  }

  @Test
  void anAgentsSignInIsRemovedEvenOutsideTheSandbox() throws Exception {
    caller.environment.put("ANTHROPIC_API_KEY", "agent");
    caller.environment.put("A_TOKEN", "other");
    caller.environment.put("HOSTGATE_SANDBOX", "0");

    assertThat(run("echo \"$ANTHROPIC_API_KEY,$A_TOKEN\"").out()).isEqualTo(",other\n");
  }

  @Test
  void aPassedGitHubTokenAnswersGitForGitHubAloneAndIsWrittenNowhere() throws Exception {
    given("git init -q; git config credential.helper 'store --file stored'");
    caller.environment.put("GITHUB_TOKEN", "hunter2");
    caller.environment.put("GIT_TERMINAL_PROMPT", "0");
    String command =
        """
        ask() { printf 'protocol=%s\\nhost=%s\\n' "$@" | git credential fill; }
        ask https github.com | tee >(git credential approve) | grep password; wait $!
        ask https other.test; ask http github.com
        cat /proc/*/cmdline | grep -ac 'hunter[2]'; grep -r 'hunter[2]' . ~
        """;

    assertThat(caller.hostgate("run", "--env", "GITHUB_TOKEN", command).out())
        .isEqualTo("password=hunter2\n0\n");
    assertThat(run(command).out()).isEqualTo("0\n");
  }

  @Test
  void theMachinesSocketsAreOutOfReachUnlessAllowed() throws Exception {
    Path closed = caller.scratch.resolve("closed.sock");
    Path allowed = caller.scratch.resolve("allowed.sock");
    String own = "python3 -c \"import socket; socket.socket(socket.AF_UNIX).bind(\\\"own\\\")\"";
    try (ServerSocketChannel first = listen(Path.of(closed + ".first"));
        ServerSocketChannel plain = listen(caller.scratch.resolve("plain.sock"));
        ServerSocketChannel second = listen(allowed)) {
      // As ssh does with its ControlPath.
      Files.move(Path.of(closed + ".first"), closed);
      settings("'network': {'allowUnixSockets': ['" + allowed + "']}");
      for (String network : List.of("0", "1")) {
        caller.environment.put("HOSTGATE_NET", network);
        assertOnly(
            caller.project,
            List.of(CONNECT + allowed, own + " && rm own"),
            List.of(CONNECT + closed, CONNECT + "../plain.sock"));
      }
      assertThat(first.accept()).isNull();
      assertThat(plain.accept()).isNull();
      assertThat(second.accept()).isNotNull();
    }
    settings("'network': {'strict': true}");
    assertOnly(
        caller.project, each("python3 -c \"import socket; socket.socketpair()\""), List.of(own));
  }

  private static ServerSocketChannel listen(Path path) throws Exception {
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server.bind(UnixDomainSocketAddress.of(path)).configureBlocking(false);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwxrwx"));
    return server;
  }
}
