package dev.hostgate.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecodedTextTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void readsAndWritesBackWithAndWithoutAMark(String charset) {
    for (String saved : List.of("\uFEFF", "\uFEFFü\r\n", "{}", "# ü \uFFFD\r\n")) {
      byte[] bytes = saved.getBytes(Charset.forName(charset));
      DecodedText decoded = new DecodedText(bytes);
      assertThat(decoded.text()).isEqualTo(saved.replace("\uFEFF", ""));
      assertThat(decoded.invalidLine()).isZero();
      assertThat(decoded.isGarbled()).isFalse();
      assertThat(decoded.encode(decoded.text())).isEqualTo(bytes);
    }
  }

  @Test
  void invalidUtf8KeepsItsAscii() {
    DecodedText decoded = new DecodedText("a\nü\nb".getBytes(ISO_8859_1));
    assertThat(decoded.text()).isEqualTo("a\n\uFFFD\nb");
    assertThat(decoded.invalidLine()).isEqualTo(2);
    assertThat(decoded.isGarbled()).isFalse();
  }

  @Test
  void aStrayNulOrAHalfCharacterIsGarbled() {
    assertThat(new DecodedText("\n\0curl a.test\n".getBytes(UTF_8)).isGarbled()).isTrue();
    assertThat(new DecodedText(new byte[] {-1, -2, 'a', 0, 'b'}).isGarbled()).isTrue();
  }
}
