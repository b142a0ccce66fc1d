package dev.hostgate.control;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Reads key presses on its own thread, so that the watcher keeps working while none is pressed. */
final class KeyReader {
  static final char QUIT = 'q';
  static final char LATER = 'l';

  /** Ctrl-C, Ctrl-D and Ctrl-backslash. */
  private static final String INTERRUPTS = "\u0003\u0004\u001c";

  private static final int MAX_KEYS = 4096;

  private final boolean terminal;
  private final Deque<Character> keys = new ArrayDeque<>();
  private boolean ended;

  private KeyReader(boolean terminal) {
    this.terminal = terminal;
  }

  static KeyReader reading(InputStream in, boolean terminal) {
    KeyReader keyReader = new KeyReader(terminal);
    Thread thread = new Thread(() -> keyReader.read(in), "hostgate-keys");
    thread.setDaemon(true);
    thread.start();
    return keyReader;
  }

  boolean isTerminal() {
    return terminal;
  }

  private void read(InputStream in) {
    byte[] bytes = new byte[MAX_KEYS];
    try {
      for (int count = in.read(bytes); count > 0; count = in.read(bytes)) {
        for (int at = 0; at < count; at++) {
          accept((char) Byte.toUnsignedInt(bytes[at]), count == 1);
        }
      }
    } catch (IOException | InterruptedException hungUp) {
      // A read error also ends the input.
    }
    end();
  }

  /**
   * Takes a key. At a terminal, a burst of letters is pasted text or an escape sequence, and is not
   * an answer.
   */
  private synchronized void accept(char key, boolean alone) throws InterruptedException {
    if (!terminal) {
      while (keys.size() >= MAX_KEYS) {
        wait();
      }
      if (!Character.isWhitespace(key)) {
        keys.add(key);
      }
    } else if (INTERRUPTS.indexOf(key) >= 0 || (alone && key == QUIT)) {
      keys.addFirst(QUIT);
    } else if (alone && keys.size() < MAX_KEYS) {
      keys.add(key == '\n' || key == '\r' ? LATER : key);
    }
  }

  private synchronized void end() {
    ended = true;
  }

  /** Tells whether the next key is the one to quit, or there will be none. */
  synchronized boolean isFinished() {
    return keys.isEmpty() ? ended : keys.getFirst() == QUIT;
  }

  /** Returns the next key, or null if none has been pressed or it is the one to quit. */
  synchronized @Nullable Character next() {
    notifyAll();
    return isFinished() ? null : keys.poll();
  }

  /** Forgets the answers that were typed at a terminal so far. */
  synchronized void discardTyped() {
    if (terminal) {
      keys.removeIf(key -> key != QUIT);
    }
  }
}
