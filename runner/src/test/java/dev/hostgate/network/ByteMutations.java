package dev.hostgate.network;

import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** Makes damaged copies of sound input, the same ones on every run. -Dfuzz.rounds sets how many. */
public final class ByteMutations {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 50_000);
  private static final byte[] EDGES = {0, 1, 3, 22, '\n', '\r', ' ', ':', 0x7F, (byte) 0xC0, -1};

  /** Takes one input. */
  public interface Reader {
    void read(byte[] input) throws Exception;
  }

  private ByteMutations() {}

  public static void feed(List<byte[]> seeds, Reader reader) {
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      byte[] input = seeds.get(random.nextInt(seeds.size())).clone();
      for (int edits = 1 + random.nextInt(4); edits > 0 && input.length > 0; edits--) {
        input = edit(input, random);
      }
      try {
        reader.read(input);
      } catch (Exception | AssertionError e) {
        throw new AssertionError("on " + HexFormat.of().formatHex(input), e);
      }
    }
  }

  private static byte[] edit(byte[] input, Random random) {
    int at = random.nextInt(input.length);
    int end = at + random.nextInt(Math.min(16, input.length - at) + 1);
    switch (random.nextInt(5)) {
      case 0 -> input[at] = (byte) random.nextInt();
      case 1 -> input[at] = EDGES[random.nextInt(EDGES.length)];
      case 2 -> {
        return Arrays.copyOf(input, at);
      }
      case 3 -> {
        return Bytes.concat(Arrays.copyOf(input, at), Arrays.copyOfRange(input, end, input.length));
      }
      default -> {
        return Bytes.concat(Arrays.copyOf(input, end), Arrays.copyOfRange(input, at, input.length));
      }
    }
    return input;
  }
}
