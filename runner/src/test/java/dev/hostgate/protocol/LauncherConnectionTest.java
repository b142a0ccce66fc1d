package dev.hostgate.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.network.ByteMutations;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LauncherConnectionTest {
  private static Message receive(byte[] frame) throws IOException {
    return new LauncherConnection(
            Channels.newChannel(new ByteArrayInputStream(frame)),
            Channels.newChannel(OutputStream.nullOutputStream()),
            () -> -1)
        .receive();
  }

  @Test
  void theLauncherHasTheSameTable() throws IOException {
    String header = Files.readString(Path.of("src/main/c/message.h"));
    String source = Files.readString(Path.of("src/main/c/message.c"));

    assertThat(header).contains("PROTOCOL_VERSION = " + LauncherConnection.VERSION + ",");
    for (MessageType type : MessageType.values()) {
      assertThat(header).contains("MESSAGE_" + type + " = " + type.code + ",");
      assertThat(source).contains("[MESSAGE_" + type + "] = \"" + type.signature + "\",");
    }
  }

  @Test
  void aListKeepsEmptyItemsAndBytesThatAreNotText() throws IOException {
    byte[] odd = {'a', '=', -1};
    Message received = receive(Message.of(MessageType.RECOVER, 1, List.of("", odd, "é")).frame());

    assertThat(received.list(1)).containsExactly(new byte[0], odd, "é".getBytes(UTF_8));
    assertThatThrownBy(() -> Message.of(MessageType.RECOVER, 1, List.of("a\0b")))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aDescriptorThatWasNotAskedForIsAnError() {
    byte[] frame = Message.of(MessageType.OPENED, 1, List.of(""), false).frame();
    frame[LauncherConnection.HEADER_BYTES - 1] = 1;

    assertThatThrownBy(() -> receive(frame)).isInstanceOf(ProtocolException.class);
  }

  @Test
  void aDamagedMessageIsRejectedOrReadExactly() {
    byte[] address = {10, 0, 0, 80, 0, 0, 0, 0, 32, 1, 13, -72, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    List<byte[]> seeds =
        List.of(
            Message.of(
                    MessageType.CALL, 1, "/", 0, 0, List.of("run"), List.of("A=b"), "", List.of())
                .frame(),
            Message.of(MessageType.ATTEMPT, "id", "TCP", "/bin/curl", address, false).frame());
    Set<Boolean> outcomes = new HashSet<>();
    ByteMutations.feed(
        seeds,
        input -> {
          // A huge length is sound, and only takes time.
          if (input.length > 1) {
            input[0] &= (byte) 0x80;
            input[1] = 0;
          }
          try {
            Message message = receive(input);
            assertThat(input).startsWith(message.frame());
            if (message.type() == MessageType.ATTEMPT) {
              SocketAttempt.of(message);
            }
            outcomes.add(true);
          } catch (ProtocolException | EOFException rejected) {
            outcomes.add(false);
          }
        });

    assertThat(outcomes).hasSize(2);
  }
}
