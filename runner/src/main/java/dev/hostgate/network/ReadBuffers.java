package dev.hostgate.network;

import com.google.common.primitives.Ints;
import io.netty.channel.Channel;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Sizes the buffers of all relays. Each relay may be left holding one, so buffers are large and
 * fast while there are few connections, and small while there are many.
 */
final class ReadBuffers extends DefaultMaxMessagesRecvByteBufAllocator {
  private static final int BUDGET_BYTES = 8 << 20;
  private static final int LEAST_BYTES = 4 << 10;
  private static final int MOST_BYTES = 256 << 10;
  private static final int READS_IN_A_ROW = 16;
  private static final AtomicInteger CHANNELS = new AtomicInteger();

  private ReadBuffers() {
    super(READS_IN_A_ROW);
  }

  static ReadBuffers sharedWith(Channel channel) {
    CHANNELS.incrementAndGet();
    channel.closeFuture().addListener(closed -> CHANNELS.decrementAndGet());
    return new ReadBuffers();
  }

  @Override
  @SuppressWarnings("deprecation") // Netty has deprecated the type that it asks for.
  public Handle newHandle() {
    return new MaxMessageHandle() {
      @Override
      public int guess() {
        int share = Integer.highestOneBit(BUDGET_BYTES / Math.max(1, CHANNELS.get()));
        return Ints.constrainToRange(share, LEAST_BYTES, MOST_BYTES);
      }
    };
  }
}
