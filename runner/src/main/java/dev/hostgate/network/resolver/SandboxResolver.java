package dev.hostgate.network.resolver;

import com.google.common.base.Ascii;
import dev.hostgate.SettingsException;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.ConnectionRoute;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.Destinations;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.ExtendedResolver;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Opcode;
import org.xbill.DNS.PTRRecord;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.ResolverConfig;
import org.xbill.DNS.ReverseMap;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/**
 * Answers the sandbox's DNS queries. A name that is not allowed gets an address too, with no lookup
 * outside, so that the connection which follows shows its program and port before it is refused.
 */
public final class SandboxResolver {
  /** Asks the machine's name servers. */
  public interface NameServers {
    NameServers SYSTEM =
        query -> {
          // A VPN may have changed them since the last time.
          ResolverConfig.refresh();
          return new ExtendedResolver().send(query);
        };

    Message ask(Message query) throws IOException;
  }

  private static final int TTL_SECONDS = 3_600;
  private static final int PLAIN_DATAGRAM_BYTES = 512;

  /** These would tell a client real addresses, or have it hide its server name. */
  private static final Set<Integer> WITHHELD = Set.of(Type.HTTPS, Type.SVCB, Type.ANY);

  /** A service's name as in RFC 6335, and its protocol. They belong to the name that follows. */
  private static final Pattern SERVICE_LABELS =
      Pattern.compile("^_[a-z0-9-]{1,15}\\._(tcp|udp|tls)\\.");

  private final ConnectionFilter filter;
  private final ConnectionLog log;
  private final FakeAddresses addresses;
  private final NameServers nameServers;
  private final String ownName;

  /** {@code ownName} is the machine's, which in the sandbox is loopback. */
  public SandboxResolver(
      ConnectionRouter router, FakeAddresses addresses, NameServers nameServers, String ownName) {
    filter = router.filter();
    log = router.log();
    this.addresses = addresses;
    this.nameServers = nameServers;
    this.ownName = ownName;
  }

  /** Returns the response, or null if the message is not a query. It may block. */
  byte @Nullable [] answer(byte[] bytes, boolean datagram) {
    Message query;
    try {
      query = new Message(bytes);
    } catch (IOException | RuntimeException malformed) {
      return null;
    }
    Record question = query.getQuestion();
    if (question == null || query.getHeader().getFlag(Flags.QR)) {
      return null;
    }
    Message response = new Message(query.getHeader().getID());
    for (int flag : new int[] {Flags.QR, Flags.RD, Flags.RA}) {
      response.getHeader().setFlag(flag);
    }
    response.addRecord(question, Section.QUESTION);
    boolean usual =
        query.getHeader().getOpcode() == Opcode.QUERY && question.getDClass() == DClass.IN;
    response.getHeader().setRcode(usual ? fill(response, question) : Rcode.NOTIMP);
    int room = query.getOPT() == null ? 0 : query.getOPT().getPayloadSize();
    return response.toWire(datagram ? Math.max(PLAIN_DATAGRAM_BYTES, room) : Message.MAXLENGTH);
  }

  /** Returns the response's code. */
  private int fill(Message response, Record question) {
    int type = question.getType();
    if (type == Type.PTR && question.getName().toString(true).endsWith(".arpa")) {
      return reverse(response, question.getName());
    }
    String asked = Ascii.toLowerCase(question.getName().toString(true));
    // A name that is valid only after normalising, such as one with %2e, would be a different name
    // outside.
    if (!asked.equals(Destinations.host(asked))
        || HostNames.isAddress(asked)
        || ("." + asked).endsWith(".invalid")) {
      return Rcode.NXDOMAIN;
    }
    boolean wantsAddress = type == Type.A || type == Type.AAAA;
    if (asked.equals(ownName) || HostNames.leadsToLoopback(asked)) {
      InetAddress loopback = type == Type.A ? Destinations.LOOPBACK_4 : Destinations.LOOPBACK_6;
      return wantsAddress ? add(response, question, loopback) : Rcode.NOERROR;
    }
    try {
      filter.refresh();
    } catch (SettingsException e) {
      log.fault("cannot look " + asked + " up: the settings cannot be read: " + e.getMessage());
      return Rcode.SERVFAIL;
    }
    boolean allowed = mayLookUp(asked, !wantsAddress);
    if (wantsAddress) {
      return allowed && filter.isMissing(asked)
          ? Rcode.NXDOMAIN
          : add(response, question, addresses.addressOf(asked, type == Type.AAAA));
    } else if (WITHHELD.contains(type) || !Type.isRR(type)) {
      return Rcode.NOERROR;
    }
    return allowed ? forward(response, question) : Rcode.REFUSED;
  }

  private boolean mayLookUp(String name, boolean asService) {
    Endpoint target = new Endpoint(name, null);
    ConnectionRoute.Blocked blocked = filter.check(target);
    if (blocked != null && blocked.cause() != ConnectionRoute.Cause.DENIED && asService) {
      target = new Endpoint(SERVICE_LABELS.matcher(name).replaceFirst(""), null);
      blocked = filter.check(target);
    }
    if (blocked != null) {
      log.attributeToLast(target);
      log.hint(target, blocked, false);
    }
    return blocked == null;
  }

  private static int add(Message response, Record question, @Nullable InetAddress address) {
    if (address == null) {
      return Rcode.SERVFAIL;
    }
    Name name = question.getName();
    response.addRecord(
        question.getType() == Type.A
            ? new ARecord(name, DClass.IN, TTL_SECONDS, address)
            : new AAAARecord(name, DClass.IN, TTL_SECONDS, address),
        Section.ANSWER);
    return Rcode.NOERROR;
  }

  private int reverse(Message response, Name asked) {
    try {
      String name = addresses.nameOf(ReverseMap.fromName(asked));
      if (name == null) {
        return Rcode.NXDOMAIN;
      }
      Name whole = Name.fromString(name, Name.root);
      response.addRecord(new PTRRecord(asked, DClass.IN, TTL_SECONDS, whole), Section.ANSWER);
      return Rcode.NOERROR;
    } catch (IOException noAddress) {
      return Rcode.NXDOMAIN;
    }
  }

  /** The query is made anew, so that nothing but the name and the type leaves the sandbox. */
  private int forward(Message response, Record question) {
    Record plain =
        Record.newRecord(question.getName().canonicalize(), question.getType(), DClass.IN);
    try {
      Message outside = nameServers.ask(Message.newQuery(plain));
      for (Record record : outside.getSection(Section.ANSWER)) {
        response.addRecord(record, Section.ANSWER);
      }
      return outside.getHeader().getRcode();
    } catch (IOException noAnswer) {
      return Rcode.SERVFAIL;
    }
  }
}
