package dev.hostgate.network.credentials.ssh;

import dev.hostgate.network.credentials.LendingLog;
import dev.hostgate.network.credentials.UnusableKeyException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One client of the sandbox's ssh agent. It can list public keys, prove which server it is talking
 * to, and have its login signed if that server is lent. Every other request fails.
 */
final class SshAgentConnection {
  private static final byte[] FAILURE = {SshAgentProtocol.FAILURE};
  private static final byte[] SUCCESS = {SshAgentProtocol.SUCCESS};

  /** A server whose keys are lent, and the program for which they are. */
  record LentServer(SshServer server, String program) {}

  private record Offer(LentServer loan, SshIdentity identity) {}

  private final LendingLog log;

  /** Those that this client may still use. */
  private List<LentServer> loans;

  private @Nullable SessionBinding binding;
  private @Nullable Map<SshKey, Offer> offers;
  private boolean hasClaimed;
  private boolean awaitsLogin;

  SshAgentConnection(List<LentServer> loans, LendingLog log) {
    this.loans = loans;
    this.log = log;
  }

  void serve(InputStream in, OutputStream out) throws IOException {
    try {
      while (true) {
        out.write(WireWriter.framed(answer(WireReader.message(in))));
      }
    } finally {
      if (awaitsLogin) {
        explainUnusedOffers();
      }
    }
  }

  private byte[] answer(byte[] message) {
    WireReader in = new WireReader(message);
    try {
      return switch (in.int8()) {
        case SshAgentProtocol.REQUEST_IDENTITIES -> list();
        case SshAgentProtocol.SIGN_REQUEST -> sign(in);
        case SshAgentProtocol.EXTENSION ->
            in.text().equals(SshAgentProtocol.SESSION_BIND) ? bind(in) : FAILURE;
        default -> refuse("the sandbox's ssh agent does not add, remove or lock keys");
      };
    } catch (ProtocolException malformed) {
      return FAILURE;
    }
  }

  /**
   * Binds the connection to a server, only once. A forwarded connection would be bound a second
   * time, by the remote client.
   */
  private byte[] bind(WireReader in) throws ProtocolException {
    List<LentServer> candidates = hasClaimed ? List.of() : loans;
    hasClaimed = true;
    loans = List.of();
    binding = null;
    offers = null;
    SessionBinding claim = new SessionBinding(in);
    if (claim.isForForwarding()) {
      return refuse("the sandbox's ssh agent cannot be forwarded");
    } else if (candidates.isEmpty()) {
      return FAILURE;
    }
    List<LentServer> matching =
        candidates.stream().filter(loan -> loan.server().knownHosts().accepts(claim)).toList();
    if (matching.isEmpty()) {
      log.noteOnFailure(
          "no ssh key was used for the server with the host key %s, since known_hosts does not accept that for %s"
              .formatted(claim.hostKey().fingerprint(), hosts(candidates)));
      // ssh would report a failure as a fault, and goes on with the keys that it has itself.
      return SUCCESS;
    } else if (!claim.isGenuine()) {
      return refuse(
          "no ssh key was used for "
              + hosts(matching)
              + ": its signature is not valid, or rests on SHA-1");
    }
    binding = claim;
    loans = matching;
    awaitsLogin = true;
    return SUCCESS;
  }

  private byte[] list() {
    WireWriter answer = new WireWriter().int8(SshAgentProtocol.IDENTITIES_ANSWER);
    answer.int32(offers().size());
    offers().keySet().forEach(key -> answer.string(key.blob()).text("lent by hostgate"));
    return answer.bytes();
  }

  private byte[] sign(WireReader in) throws ProtocolException {
    SshKey key = SshKey.of(in.string());
    byte[] data = in.string();
    int flags = in.int32();
    in.end();
    SessionBinding session = binding;
    if (!hasClaimed && SessionBinding.isLogin(data)) {
      return refuse(
          "an ssh client got no signature, since it did not prove which server it talks to;"
              + " OpenSSH 8.9 and later do (session-bind)");
    } else if (session == null || !session.isOwnLogin(data)) {
      return refuse("the sandbox's ssh agent signs nothing but a login to a lent host");
    }
    Offer offer = offers().get(key);
    if (offer == null) {
      return FAILURE;
    }
    awaitsLogin = false;
    try {
      byte[] answer = offer.identity().sign(session, data, flags);
      log.used(offer.loan().server().endpoint(), offer.loan().program(), offer.identity().name());
      return answer;
    } catch (UnusableKeyException e) {
      return refuse("no ssh key signed for " + hosts(loans) + ": " + e.getMessage());
    }
  }

  private Map<SshKey, Offer> offers() {
    if (offers == null) {
      Map<SshKey, Offer> found = new LinkedHashMap<>();
      for (LentServer loan : loans) {
        for (SshIdentity identity : loan.server().identities(binding, log::note)) {
          found.putIfAbsent(identity.key(), new Offer(loan, identity));
        }
      }
      offers = found;
    }
    return offers;
  }

  /** A client asks for a signature only once the server has said that it would take the key. */
  private void explainUnusedOffers() {
    if (offers != null) {
      String names =
          offers.values().stream()
              .map(offer -> offer.identity().name())
              .collect(Collectors.joining(", "));
      log.noteOnFailure(
          (names.isEmpty()
                  ? "there is no ssh key to lend for " + hosts(loans)
                  : "%s took none of the lent keys (%s)".formatted(hosts(loans), names))
              + "; a key is lent if it is in the user's agent, or an IdentityFile of ~/.ssh/config");
    }
  }

  private byte[] refuse(String note) {
    log.noteOnFailure(note);
    return FAILURE;
  }

  private static String hosts(List<LentServer> loans) {
    return loans.stream()
        .map(loan -> loan.server().endpoint().toString())
        .distinct()
        .collect(Collectors.joining(" or "));
  }
}
