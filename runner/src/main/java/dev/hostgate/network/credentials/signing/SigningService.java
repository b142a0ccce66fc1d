package dev.hostgate.network.credentials.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.KeySetup;
import dev.hostgate.network.credentials.UnusableKeyException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Answers sign.sh. A request is a line of a verb, a format and a key, and then any payload. An
 * empty answer is a refusal.
 */
final class SigningService implements KeySetup.Service {
  /** The log shows this where other credentials have their host. */
  private static final Endpoint SIGNING = new Endpoint("signing", null);

  private static final int MAX_REQUEST = 4 << 20;
  private static final int WORDS = 3;

  private final KeySetup run;
  private final boolean lent;
  private final boolean maySign;
  private @Nullable SigningKey key;

  /** {@code maySign} is false for a run in which git only checks signatures. */
  SigningService(KeySetup run, boolean lent, boolean maySign) {
    this.run = run;
    this.lent = lent;
    this.maySign = maySign;
  }

  @Override
  public void serve(InputStream in, OutputStream out) throws IOException {
    byte[] request = in.readNBytes(MAX_REQUEST + 1);
    int end = Bytes.indexOf(request, (byte) '\n');
    String[] words = new String(request, 0, Math.max(end, 0), UTF_8).split(" ", WORDS);
    if (words.length < WORDS) {
      throw new ProtocolException("the request has no first line");
    }
    String verb = words[0];
    try {
      if (request.length > MAX_REQUEST) {
        throw new UnusableKeyException("it is larger than 4 MB");
      }
      byte[] payload = Arrays.copyOfRange(request, end + 1, request.length);
      out.write(answer(verb, words[1], words[2], payload).getBytes(UTF_8));
    } catch (UnusableKeyException e) {
      // After any other refusal, the sandbox tries with what it has itself.
      if (verb.equals("sign") || verb.equals("explain")) {
        run.log().note("git could not sign: " + e.getMessage());
      }
    }
  }

  private synchronized String answer(String verb, String format, String wanted, byte[] payload)
      throws UnusableKeyException, IOException {
    if (!lent) {
      throw new UnusableKeyException(SigningLending.notLent(run));
    }
    if (key == null) {
      key = SigningKey.of(new UserGitConfig(run.policyContext(), run.programs()), run.programs());
    }
    SigningKey own = key;
    if (verb.equals("public-key")) {
      return own.format().equals(format) ? own.publicKey() : "";
    } else if (!maySign) {
      throw new UnusableKeyException("the command was not seen to make a commit or a tag");
    } else if (!own.format().equals(format) || !own.isNamedBy(wanted)) {
      throw new UnusableKeyException(
          "it asks for another key than that of the user's own git configuration ("
              + own.name()
              + "), and a repository or command cannot choose one");
    }
    return verb.equals("sign") ? sign(own, payload) : "lent";
  }

  private String sign(SigningKey own, byte[] payload) throws UnusableKeyException, IOException {
    if (!GitObjects.isCommitOrTag(payload)) {
      throw new UnusableKeyException(
          "the user's key signs only commits and tags, and this is neither");
    }
    try (KeyPrograms.Scratch scratch = run.programs().scratch()) {
      String signature = own.sign(Files.write(scratch.folder().resolve("object"), payload));
      run.log().used(SIGNING, "git", own.name());
      return signature;
    }
  }
}
