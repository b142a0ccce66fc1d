package dev.hostgate.network;

import io.netty.channel.ChannelFuture;
import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Connects to the addresses of one name as RFC 8305 ("Happy Eyeballs") describes, so that a silent
 * address costs a moment instead of the whole timeout. It is used on one event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome is handled by a listener.
final class AddressRace {
  private static final int HEAD_START_MILLIS = 250;

  private final Queue<InetAddress> waiting;
  private final Function<InetAddress, ChannelFuture> dial;
  private final BiConsumer<ChannelFuture, InetAddress> outcome;
  private final List<ChannelFuture> running = new ArrayList<>();
  private boolean decided;

  /** {@code outcome} gets the first connection that succeeds, or else the last one that fails. */
  AddressRace(
      List<InetAddress> addresses,
      Function<InetAddress, ChannelFuture> dial,
      BiConsumer<ChannelFuture, InetAddress> outcome) {
    waiting = new ArrayDeque<>(addresses);
    this.dial = dial;
    this.outcome = outcome;
  }

  void dialNext() {
    if (decided || waiting.isEmpty()) {
      return;
    }
    InetAddress address = waiting.remove();
    ChannelFuture attempt = dial.apply(address);
    running.add(attempt);
    if (!waiting.isEmpty() && !attempt.isDone()) {
      attempt
          .channel()
          .eventLoop()
          .schedule(this::dialNext, HEAD_START_MILLIS, TimeUnit.MILLISECONDS);
    }
    attempt.addListener(done -> onDialEnd(attempt, address));
  }

  private void onDialEnd(ChannelFuture attempt, InetAddress address) {
    running.remove(attempt);
    if (decided) {
      return;
    }
    if (attempt.isSuccess() || (running.isEmpty() && waiting.isEmpty())) {
      decided = true;
      List.copyOf(running).forEach(loser -> loser.channel().close());
      outcome.accept(attempt, address);
    } else {
      dialNext();
    }
  }
}
