package dev.hostgate.e2e.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hostgate.e2e.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The user's ssh keys against real servers: allowed.test at the ports 22 and 2222, and six.test,
 * which has another host key and would take the same user keys.
 */
@Tag("full")
class SshLendingIT extends SshKeyFixture {
  private static final String SERVERS =
      """
      mkdir -p /run/sshd 2>/dev/null; chmod a+rx .
      git init -q --bare -b main repository
      ssh-keygen -q -t ed25519 -N '' -f authority
      ssh-keygen -q -t ed25519 -N '' -f four; ssh-keygen -q -t ecdsa -N '' -f six
      ssh-keygen -q -s authority -h -I four -n allowed.test four.pub
      serve() {
        "$(type -P sshd)" -D -e -f /dev/null -o PidFile=none -o StrictModes=no \\
          -o "AuthorizedKeysFile=$user_home/authorized" -o PermitUserRC=no \\
          -o "SetEnv=HOME=$PWD" -o 'Subsystem=sftp internal-sftp' "$@" &
      }
      trap 'kill $(jobs -p)' TERM
      serve -o ListenAddress=0.0.0.0:22 -o ListenAddress=0.0.0.0:2222 -h "$PWD/four" -o "HostCertificate=$PWD/four-cert.pub"
      serve -6 -h "$PWD/six"
      wait
      """;

  private Process servers;
  private String repository;

  /**
   * ssh takes the home folder from the account, so the test machine gets accounts of its own. A JVM
   * reads them only as it starts, so each test empties the same folder.
   */
  private void moveAccount() throws Exception {
    home = NETWORK.folder().resolve("home");
    if (Files.exists(home)) {
      MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    makeShared(home);
    caller.environment.put("HOME", home.toString());
    Path accounts = NETWORK.folder().resolve("passwd");
    boolean mounted = Files.exists(accounts);
    Files.writeString(
        accounts,
        Files.readString(Path.of("/etc/passwd"))
            .replaceAll("(?m)^((?:[^:\n]*:){5})[^:\n]*", "$1" + home));
    if (!mounted) {
      NETWORK.mount(accounts, Path.of("/etc/passwd"));
    }
  }

  private static Path makeShared(Path folder) throws IOException {
    return Files.setPosixFilePermissions(
        Files.createDirectory(folder), PosixFilePermissions.fromString("rwxrwxrwx"));
  }

  @BeforeEach
  void startServers() throws Exception {
    caller.install("sshd");
    moveAccount();
    Path folder = makeShared(caller.scratch.resolve("server"));
    caller.environment.put("SERVER", folder.toString());
    servers = NETWORK.serve("user_home=" + home + "\n" + SERVERS, folder);
    repository = folder + "/repository";
    given(
        """
        mkdir -m 700 ~/.ssh
        ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519; cp ~/.ssh/id_ed25519.pub ~/authorized
        printf 'User %s\\nBatchMode yes\\n' "$1" >~/.ssh/config
        git init -q -b main; git commit -q --allow-empty -m first
        git remote add origin "allowed.test:$2"
        until nc -z allowed.test 2222 && nc -z six.test 22; do
          [[ -e /proc/$3 ]] || { cat $SERVER/server.log >&2; exit 1; }; sleep 0.05
        done
        echo "allowed.test $(<$SERVER/four.pub)" >~/.ssh/known_hosts
        echo "six.test $(<$SERVER/six.pub)" >>~/.ssh/known_hosts
        """,
        System.getProperty("user.name"), repository, Long.toString(servers.pid()));
    lend("'hosts': ['allowed.test']");
  }

  @AfterEach
  void stopServers() throws Exception {
    if (servers != null) {
      servers.destroy();
      servers.waitFor();
    }
  }

  private String failing(String command) throws Exception {
    Outcome outcome = run(command);
    assertThat(outcome.status()).as(outcome.toString()).isNotZero();
    assertThat(outcome.err()).doesNotContain("path allow", "allowRead");
    return outcome.err();
  }

  @Test
  void aKeyFilePushesToTheLentHostAloneAndStaysOutside() throws Exception {
    lend("");
    assertThat(failing("git push -q origin main"))
        .contains("Permission denied", "run: hostgate auth allow allowed.test\n");
    assertThat(failing("false && git push")).doesNotContain("hostgate:");

    lend("'hosts': ['allowed.test']");
    assertHiddenAfter("git push -q origin main", given("sed -n 5p ~/.ssh/id_ed25519").strip());
    assertThat(Path.of(repository, "refs/heads/main")).exists();
    assertThat(given("cat ~/.local/state/hostgate/decisions.log").lines())
        .anyMatch(line -> line.matches(".*allowed.test.*\"git\".*ssh key .*id_ed25519.*"));

    // The second client is told to use the agent, and knows which key the server would take.
    Outcome both = run("ssh allowed.test echo in && ssh -o IdentitiesOnly=yes six.test echo in");
    assertThat(both.out()).isEqualTo("in\n");
    assertThat(both.err()).contains("Permission denied", "hostgate auth allow six.test\n");
    given("ssh six.test true");
    quietly(
        "ssh -F none -o IdentitiesOnly=yes -i ~/.ssh/id_ed25519 "
            + System.getProperty("user.name")
            + "@allowed.test true");

    given(
        "echo '{\"dependencies\": {\"a\": \"git+ssh://allowed.test'$1'\"}}' >package.json",
        repository);
    write(".npmrc", "registry=https://allowed.test/");
    caller.mock(caller.bin.resolve("npm"), "git ls-remote origin");
    assertThat(failing("npm install")).contains("put HOSTGATE_HOSTS=allowed.test in front");
    assertThat(failing("HOSTGATE_HOSTS=allowed.test:443 npm install"))
        .contains("Permission denied");
    assertThat(quietly("HOSTGATE_HOSTS=allowed.test npm install")).contains("refs/heads/main");

    settings(
        "'network': {" + LISTS + ", 'strict': true}, 'credentials': {'hosts': ['allowed.test']}");
    assertThat(failing("git push -q origin main")).contains("network.strict forbids");
  }

  @Test
  void theUsersAgentSignsLoginsAndDoesNothingElse() throws Exception {
    caller.environment.put("SSH_AUTH_SOCK", startAgent("agent"));
    given("ssh-add -q ~/.ssh/id_ed25519; rm ~/.ssh/id_ed25519");
    String keys = given("ssh-add -l");

    String output =
        run("""
            ssh allowed.test echo in
            ssh -A allowed.test 'ssh-add -L | grep -c ed25519'
            ssh-add -L >listed; ssh-keygen -q -t ed25519 -N '' -f own; printf 'echo x' >ask; chmod +x ask
            """
                + TRY
                + """
                'ssh-add -l' 'ssh-add -D' 'ssh-add -d listed' 'ssh-add own' 'ssh-add -T listed' \\
                  'SSH_ASKPASS=./ask SSH_ASKPASS_REQUIRE=force ssh-add -x' \\
                  'ssh-keygen -Y sign -n git -f listed load.py' 'SSH_AUTH_SOCK=~/agent ssh-add -l'
                """)
            .out();

    assertThat(output).isEqualTo("in\n0\nssh-add -l\n");
    assertThat(given("ssh-add -l")).isEqualTo(keys);
    assertThat(quietly("echo \"[$SSH_AUTH_SOCK]\"; ls $XDG_RUNTIME_DIR/hostgate"))
        .isEqualTo("[]\ninbox\n");

    given("ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/new; cp ~/.ssh/new.pub ~/authorized");
    assertThat(failing("ssh allowed.test true")).contains("took none of the lent keys");
    given("ssh-add -q -c ~/.ssh/new");
    assertThat(failing("ssh allowed.test true")).contains("refused to sign", "confirmation");
    given(
        "ssh-keygen -q -t ed25519 -N secret -f ~/.ssh/id_ecdsa; cp ~/.ssh/id_ecdsa.pub ~/authorized");
    assertThat(failing("ssh allowed.test true")).contains("has a passphrase and is in no agent");
  }

  @Test
  void theUsersConfigurationIsFollowed() throws Exception {
    caller.install("rsync").install("scp").install("sftp");
    given(
        """
        cd ~/.ssh; rm id_*
        for key in work jump; do ssh-keygen -q -t ecdsa -N '' -f $key; done
        cat work.pub jump.pub >~/authorized; rm work.pub
        SSH_AUTH_SOCK=$1 ssh-add -q jump; rm jump
        cat >>config <<END
        IdentitiesOnly yes
        Include hosts
        Host jump
          HostName allowed.test
          Port 2222
          IdentityAgent ~/other-agent
          IdentityFile ~/.ssh/jump
        END
        cat >hosts <<END
        Host work
          HostName 2001:db8::10
          HostKeyAlias inner
          ProxyJump jump
          IdentityFile ~/.ssh/work
        END
        echo "[allowed.test]:2222 $(<$SERVER/four.pub)" >known_hosts
        echo "inner $(<$SERVER/six.pub)" >>known_hosts
        ssh-keygen -H -f known_hosts; rm known_hosts.old
        """,
        startAgent("other-agent"));
    settings(
        "'network': {'allowedDomains': ['allowed.test', '[2001:db8::10]']},"
            + " 'credentials': {'hosts': ['allowed.test', '[2001:db8::10]']}");

    assertHiddenAfter("ssh work true", given("sed -n 7p ~/.ssh/work").strip());
    String file = caller.scratch + "/server/six.pub";
    quietly("scp jump:%s a && rsync jump:%s b && sftp -q jump:%s c".formatted(file, file, file));
    given("for copy in a b c; do cmp $copy $1; done", file);
    write("deploy.py", "import os\nos.execvp('ssh', ['ssh', 'ju' + 'mp', 'echo in'])");
    assertThat(quietly("HOSTGATE_HOSTS=allowed.test python3 deploy.py")).isEqualTo("in\n");

    given(
        "echo \"Include $PWD/more\" >>~/.ssh/config; echo \"Match exec \\\"touch ~/ran\\\"\" >more; chmod 644 more");
    assertThat(run("ssh jump true").err())
        .contains("Permission denied", "a sandboxed command could change");
    assertThat(home.resolve("ran")).doesNotExist();
  }

  @Test
  void onlyTheUsersKnownHostsVouchForAServer() throws Exception {
    String trusting =
        "ssh -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null allowed.test true";
    given("echo \"@cert-authority *.test $(<$SERVER/authority.pub)\" >~/.ssh/known_hosts");
    quietly("ssh allowed.test true");

    given("echo \"@revoked * $(<$SERVER/four.pub)\" >>~/.ssh/known_hosts");
    assertThat(failing(trusting)).contains("Permission denied", "known_hosts does not accept");

    given(
        """
        : >~/.ssh/known_hosts; echo "allowed.test $(<$SERVER/four.pub)" >known
        echo "UserKnownHostsFile $PWD/known" >>~/.ssh/config
        """);
    assertThat(failing("ssh allowed.test true"))
        .contains("Permission denied", "not in the user's known_hosts");
  }
}
