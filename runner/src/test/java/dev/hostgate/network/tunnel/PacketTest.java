package dev.hostgate.network.tunnel;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import dev.hostgate.network.ByteMutations;
import dev.hostgate.network.resolver.FakeAddresses;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacketTest {
  private static InetSocketAddress at(String address, int port) {
    return new InetSocketAddress(InetAddresses.forString(address), port);
  }

  /** Any packet with two ports serves to make a reset from. */
  private static ByteBuffer segment(InetSocketAddress from, InetSocketAddress to) {
    Packet packet =
        Packet.parse(PacketBuilder.datagram(to, from, new byte[Packet.TCP_HEADER_BYTES]));
    // Where TCP has its sequence number, UDP has a checksum that depends on the ports.
    packet.bytes().putInt(packet.bytes().limit() - Packet.TCP_HEADER_BYTES - Integer.BYTES, 7);
    return PacketBuilder.reset(packet);
  }

  @ParameterizedTest
  @CsvSource({"198.18.0.1, 203.0.113.255", "fd00::1, 2001:db8::ffff"})
  void aReflectedPacketHasTheChecksumOfOneMadeAfresh(String own, String far) {
    for (int port = 1; port < 65_536; port += 127) {
      Packet packet = Packet.parse(segment(at(own, 65_536 - port), at(far, 443)));
      packet.reflect(port, Tunnel.LISTENER_PORT);

      assertThat(packet.bytes()).isEqualTo(segment(at(far, port), at(own, Tunnel.LISTENER_PORT)));
    }
  }

  @Test
  void aDamagedPacketIsDroppedOrCanBeAnswered() {
    List<byte[]> seeds = new ArrayList<>();
    for (String address : List.of("203.0.113.1", "2001:db8::1", "::")) {
      seeds.add(segment(at(address, 1), at(address, 2)).array());
      seeds.add(PacketBuilder.datagram(at(address, 1), at(address, 2), new byte[30]).array());
    }
    Set<Boolean> outcomes = new HashSet<>();
    ByteMutations.feed(
        seeds,
        input -> {
          Packet packet = Packet.parse(ByteBuffer.wrap(input));
          outcomes.add(packet == null);
          if (packet != null) {
            new FakeAddresses().destinationOf(packet.destination());
            packet.isEchoRequest();
            packet.udpPayload();
            assertThat(
                    Packet.parse(PacketBuilder.unreachable(packet, PacketBuilder.Unreachable.PORT)))
                .isNotNull();
          }
          if (packet != null && packet.protocol() == Packet.TCP) {
            assertThat(Packet.parse(PacketBuilder.reset(packet)).destination())
                .isEqualTo(packet.source());
            packet.copy().reflect(1, 2);
          }
        });

    assertThat(outcomes).hasSize(2);
  }
}
