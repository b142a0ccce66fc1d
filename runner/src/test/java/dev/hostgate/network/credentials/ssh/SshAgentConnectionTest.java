package dev.hostgate.network.credentials.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.hostgate.network.ByteMutations;
import dev.hostgate.network.credentials.LendingLog;
import dev.hostgate.network.credentials.LendingLogs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What no real client sends. A real agent holds the user's key, and signs for the hosts too. */
class SshAgentConnectionTest {
  private static final int FAILURE = SshAgentProtocol.FAILURE;
  private static final int SUCCESS = SshAgentProtocol.SUCCESS;
  private static final int SIGNED = SshAgentProtocol.SIGN_RESPONSE;
  private static final int SHA_512 = 4;
  private static final byte[] SESSION = "the session".getBytes(UTF_8);
  private static final byte[] OTHER_SESSION = "another session".getBytes(UTF_8);

  @TempDir static Path folder;
  private static Process agent;

  private LendingLog log;
  private SshAgentClient upstream;
  private KnownHosts known;

  @BeforeAll
  static void startAgent() throws Exception {
    agent = new ProcessBuilder("ssh-agent", "-D", "-s", "-a", folder + "/agent").start();
    agent.inputReader().readLine();
    String script =
        """
        set -e; key() { name=$1; shift; ssh-keygen -q -N '' -f $name "$@"; ssh-add -q $name; }
        for name in user host stranger authority; do key $name -t ed25519; done
        key rsa -t rsa -b 2048; for bits in 256 384 521; do key p$bits -t ecdsa -b $bits; done
        certify() { name=$1; shift; cp host.pub $name.pub; ssh-keygen -q -I a "$@" $name.pub; }
        certify good -s authority -h -n other.test,lent.test
        certify expired -s authority -h -n lent.test -V -2d:-1d
        certify early -s authority -h -n lent.test -V +1d:+2d
        certify elsewhere -s authority -h -n other.test
        certify personal -s authority -n lent.test
        certify foreign -s stranger -h -n lent.test
        """;
    ProcessBuilder keys = new ProcessBuilder("bash", "-c", script).directory(folder.toFile());
    keys.environment().put("SSH_AUTH_SOCK", folder + "/agent");
    assertThat(keys.start().waitFor()).isZero();
  }

  @AfterAll
  static void stopAgent() {
    agent.destroy();
  }

  @BeforeEach
  void lend() throws Exception {
    log = LendingLogs.in(folder);
    upstream = new SshAgentClient(folder.resolve("agent"));
    known = new KnownHosts("lent.test");
  }

  private static String line(String name) throws IOException {
    return Files.readString(folder.resolve(name + ".pub"));
  }

  private static byte[] blob(String name) throws IOException {
    return SshKey.parse(line(name)).blob();
  }

  private static byte[] bind(String presented, String signer, int flags, int forwarding)
      throws Exception {
    WireReader signed =
        new WireReader(
            new SshAgentClient(folder.resolve("agent"))
                .sign(null, SshKey.of(blob(signer)), SESSION, flags));
    signed.int8();
    return new WireWriter()
        .int8(SshAgentProtocol.EXTENSION)
        .text(SshAgentProtocol.SESSION_BIND)
        .string(blob(presented))
        .string(SESSION)
        .string(signed.string())
        .int8(forwarding)
        .bytes();
  }

  private static byte[] bind(String host) throws Exception {
    return bind(host, host, SHA_512, 0);
  }

  private static WireWriter login(byte[] session, String method) throws IOException {
    return new WireWriter()
        .string(session)
        .int8(50)
        .text("git")
        .text("ssh-connection")
        .text(method)
        .int8(1)
        .text("ssh-ed25519")
        .string(blob("user"));
  }

  private static byte[] sign(WireWriter data) throws IOException {
    WireWriter request = new WireWriter().int8(SshAgentProtocol.SIGN_REQUEST);
    return request.string(blob("user")).string(data.bytes()).int32(0).bytes();
  }

  private static byte[] signLogin() throws IOException {
    return sign(login(SESSION, "publickey"));
  }

  /** Returns the type of each answer on one connection. */
  private List<Integer> answers(byte[]... messages) throws IOException {
    return answersTo(
        Bytes.concat(Arrays.stream(messages).map(WireWriter::framed).toArray(byte[][]::new)));
  }

  private List<Integer> answersTo(byte[] stream) throws IOException {
    SshOptions options = new SshOptions("hostname lent.test\nport 22", Map.of());
    SshServer server = new SshServer(options, known, List.of(), upstream);
    SshAgentConnection connection =
        new SshAgentConnection(List.of(new SshAgentConnection.LentServer(server, "git")), log);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThatThrownBy(() -> connection.serve(new ByteArrayInputStream(stream), out))
        .isInstanceOf(IOException.class);
    List<Integer> types = new ArrayList<>();
    for (WireReader in = new WireReader(out.toByteArray()); in.hasMore(); ) {
      types.add((int) in.string()[0]);
    }
    return types;
  }

  @ParameterizedTest
  @CsvSource({"host", "rsa", "p256", "p384", "p521"})
  void aLoginIsSignedOnceTheHostHasProvedItself(String host) throws Exception {
    known.add("lent.test " + line(host));
    byte[] forged = bind(host);
    forged[forged.length - 3] ^= 1;

    assertThat(answers(bind(host), signLogin())).containsExactly(SUCCESS, SIGNED);
    assertThat(answers(forged, signLogin())).containsExactly(FAILURE, FAILURE);
    assertThat(answers(bind(host, "stranger", 0, 0), signLogin()))
        .containsExactly(FAILURE, FAILURE);
    assertThat(answers(bind("stranger"), signLogin())).endsWith(FAILURE);
  }

  @Test
  void aHostsSignatureWithSha1DoesNotCount() throws Exception {
    known.add("lent.test " + line("rsa"));

    assertThat(answers(bind("rsa", "rsa", 0, 0), signLogin())).containsExactly(FAILURE, FAILURE);
  }

  @Test
  void nothingButALoginToTheBoundSessionIsSigned() throws Exception {
    known.add("lent.test " + line("host"));
    String hostBound = "publickey-hostbound-v00@openssh.com";

    assertThat(
            answers(
                bind("host"),
                sign(login(OTHER_SESSION, "publickey")),
                sign(login(SESSION, "hostbased")),
                sign(login(SESSION, "publickey").int8(0)),
                sign(login(SESSION, hostBound).string(blob("stranger"))),
                sign(new WireWriter().text("SSHSIG")),
                sign(login(SESSION, hostBound).string(blob("host")))))
        .containsExactly(SUCCESS, FAILURE, FAILURE, FAILURE, FAILURE, FAILURE, SIGNED);
  }

  @Test
  void aConnectionIsBoundOnceAndNeverForForwarding() throws Exception {
    known.add("lent.test " + line("host"));

    assertThat(answers(bind("host", "host", 0, 1), bind("host"), signLogin()))
        .containsOnly(FAILURE);
    assertThat(answers(bind("stranger"), bind("host"), signLogin())).endsWith(FAILURE, FAILURE);
    assertThat(answers(bind("host"), bind("stranger"), signLogin())).endsWith(FAILURE, FAILURE);
  }

  @Test
  void aClientThatDoesNotBindIsToldSo() throws Exception {
    known.add("lent.test " + line("host"));

    assertThat(answers(signLogin())).containsExactly(FAILURE);
    assertThat(LendingLogs.notesOnFailure(log)).singleElement().asString().contains("OpenSSH 8.9");
  }

  @ParameterizedTest
  @CsvSource({
    "good,true",
    "expired,false",
    "early,false",
    "elsewhere,false",
    "personal,false",
    "foreign,false"
  })
  void aCertificateMustBeTheAuthoritysForThatHostNow(String name, boolean valid) throws Exception {
    known.add("@cert-authority *.test " + line("authority"));
    byte[] bind = bind(name + "-cert", "host", 0, 0);
    assertThat(answers(bind, signLogin())).endsWith(valid ? SIGNED : FAILURE);

    known.add("@revoked * " + line("authority"));
    assertThat(answers(bind, signLogin())).endsWith(FAILURE);
  }

  @Test
  void malformedMessagesFailOrEndTheConnection() throws Exception {
    known.add("lent.test " + line("host"));
    known.add("@cert-authority *.test " + line("authority"));
    byte[] bind = bind("host");

    assertThat(answersTo(new byte[] {0, 0, 0, 0, 0, 0, 0, 1, 11})).isEmpty();
    assertThat(answersTo(new byte[] {-1, -1, -1, -1, 11})).isEmpty();
    assertThat(answers(new byte[300_000])).isEmpty();
    assertThat(answers(new byte[] {13, 127, -1, -1, -1}, new byte[] {27}, new byte[] {1}))
        .containsExactly(FAILURE, FAILURE, FAILURE);
    assertThat(answers(Arrays.copyOf(bind, bind.length - 1), bind, signLogin()))
        .containsOnly(FAILURE);

    upstream = null;
    ByteMutations.feed(
        List.of(signLogin(), bind("p256"), bind("foreign-cert", "host", 0, 1)),
        message -> assertThat(answers(message)).hasSizeLessThan(2).doesNotContain(SIGNED));
  }

  @Test
  void anAgentThatHangsIsLeftWithANote() throws Exception {
    known.add("lent.test " + line("host"));
    upstream = new SshAgentClient(folder.resolve("silent"));
    try (ServerSocketChannel silent = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      silent.bind(UnixDomainSocketAddress.of(upstream.socket()));

      assertThat(answers(bind("host"), signLogin())).containsExactly(SUCCESS, FAILURE);
    }
    assertThat(LendingLogs.notesOnFailure(log))
        .anyMatch(note -> note.contains("did not answer in 5 seconds"));
  }
}
