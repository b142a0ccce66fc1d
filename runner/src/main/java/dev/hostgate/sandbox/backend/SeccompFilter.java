package dev.hostgate.sandbox.backend;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The system-call filter, in classic BPF as the sandbox's init loads it. */
public final class SeccompFilter {
  private static final int LOAD = 0x20;
  private static final int AND = 0x54;
  private static final int JUMP_IF_EQUAL = 0x15;
  private static final int JUMP_IF_AT_LEAST = 0x35;
  private static final int RETURN = 0x06;

  /** Where an instruction keeps the lengths of its two jumps. */
  private static final int IF_EQUAL = 2;

  private static final int OTHERWISE = 3;

  /** Offsets in struct seccomp_data. The kernel reads only the low half of these arguments. */
  private static final int NUMBER = 0;

  private static final int ARCHITECTURE = 4;
  private static final int FIRST_ARGUMENT = 16;
  private static final int SECOND_ARGUMENT = 24;

  private static final int FIFTH_ARGUMENT = 48;
  private static final int NOTIFY = 0x7fc00000;
  private static final int ALLOW = 0x7fff0000;
  private static final int EPERM = 0x00050001;
  private static final int ENOSYS = 0x00050026;

  private static final int TIOCSTI = 0x5412;
  private static final int TIOCLINUX = 0x541c;
  private static final int AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;
  private static final int SOCK_SEQPACKET = 5;
  private static final int SOCK_TYPE_MASK = 0xf;
  private static final int X32_BIT = 0x40000000;
  private static final int SIGKILL = 9;
  private static final int PIDFD_SEND_SIGNAL = 424;
  private static final int IO_URING_SETUP = 425;

  /** The number of this system call on both i386 and 32-bit Arm. */
  private static final int COMPATIBLE_IOCTL = 54;

  /** Which calls on sockets are reported. */
  public enum Watching {
    NOTHING,
    /** Each listen, and each sending of SIGKILL. */
    LISTENERS,
    /** Also each call that connects, sends or binds to an address. */
    ADDRESSES
  }

  private record Calls(
      int architecture,
      int ioctl,
      int socket,
      int socketpair,
      int connect,
      int sendto,
      int bind,
      int listen,
      int kill) {}

  private final ByteBuffer code = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  private SeccompFilter() {}

  /**
   * Returns a filter that forbids typing into the terminal, or nothing for an unknown processor.
   *
   * @param noUnixSockets also forbid every way to get a Unix socket that can be given an address
   */
  public static byte[] filter(boolean noUnixSockets, Watching watching) {
    Calls calls =
        switch (System.getProperty("os.arch")) {
          case "amd64" -> new Calls(0xc000003e, 16, 41, 53, 42, 44, 49, 50, 62);
          case "aarch64" -> new Calls(0xc00000b7, 29, 198, 199, 203, 206, 200, 201, 129);
          default -> null;
        };
    return calls == null
        ? new byte[0]
        : new SeccompFilter().assemble(calls, noUnixSockets, watching);
  }

  private byte[] assemble(Calls calls, boolean noUnixSockets, Watching watching) {
    emit(LOAD, ARCHITECTURE);
    int foreign = compare(calls.architecture());
    if (noUnixSockets) {
      // 32-bit programs make sockets through socketcall, whose arguments a filter cannot see.
      emit(RETURN, ENOSYS);
    } else {
      emit(LOAD, NUMBER);
      guardTerminal(COMPATIBLE_IOCTL);
      emit(RETURN, ALLOW);
    }
    skipHere(foreign, IF_EQUAL);
    emit(LOAD, NUMBER);
    returnIf(JUMP_IF_AT_LEAST, X32_BIT, ENOSYS);
    guardTerminal(calls.ioctl());
    if (noUnixSockets) {
      guardSockets(calls);
    }
    if (watching != Watching.NOTHING) {
      returnIf(JUMP_IF_EQUAL, calls.listen(), NOTIFY);
      watchKilling(calls.kill());
      watchKilling(PIDFD_SEND_SIGNAL);
    }
    if (watching == Watching.ADDRESSES) {
      watchConnections(calls);
    }
    emit(RETURN, ALLOW);
    return Arrays.copyOf(code.array(), code.position());
  }

  private void guardTerminal(int ioctl) {
    int block = compare(ioctl);
    emit(LOAD, SECOND_ARGUMENT);
    returnIf(JUMP_IF_EQUAL, TIOCSTI, EPERM);
    returnIf(JUMP_IF_EQUAL, TIOCLINUX, EPERM);
    emit(RETURN, ALLOW);
    skipHere(block, OTHERWISE);
  }

  private void guardSockets(Calls calls) {
    returnIf(JUMP_IF_EQUAL, IO_URING_SETUP, ENOSYS);
    int socket = compare(calls.socket());
    emit(LOAD, FIRST_ARGUMENT);
    returnIf(JUMP_IF_EQUAL, AF_UNIX, EPERM);
    emit(RETURN, ALLOW);
    skipHere(socket, OTHERWISE);
    // One socket of a datagram pair can send to any address.
    int pair = compare(calls.socketpair());
    emit(LOAD, SECOND_ARGUMENT);
    emit(AND, SOCK_TYPE_MASK);
    returnIf(JUMP_IF_EQUAL, SOCK_STREAM, ALLOW);
    returnIf(JUMP_IF_EQUAL, SOCK_SEQPACKET, ALLOW);
    emit(RETURN, EPERM);
    skipHere(pair, OTHERWISE);
  }

  /** Reports each SIGKILL, since a process proxy cannot report who has killed it. */
  private void watchKilling(int call) {
    int block = compare(call);
    emit(LOAD, SECOND_ARGUMENT);
    returnIf(JUMP_IF_EQUAL, SIGKILL, NOTIFY);
    emit(RETURN, ALLOW);
    skipHere(block, OTHERWISE);
  }

  /** Reports the calls that name an address. send is sendto without one, and must stay fast. */
  private void watchConnections(Calls calls) {
    returnIf(JUMP_IF_EQUAL, calls.connect(), NOTIFY);
    returnIf(JUMP_IF_EQUAL, calls.bind(), NOTIFY);
    int sendto = compare(calls.sendto());
    emit(LOAD, FIFTH_ARGUMENT);
    returnIf(JUMP_IF_AT_LEAST, 1, NOTIFY);
    emit(LOAD, FIFTH_ARGUMENT + Integer.BYTES);
    returnIf(JUMP_IF_AT_LEAST, 1, NOTIFY);
    skipHere(sendto, OTHERWISE);
  }

  private int compare(int value) {
    int start = code.position();
    emit(JUMP_IF_EQUAL, value);
    return start;
  }

  /** Makes one branch of an earlier comparison jump to the next instruction. */
  private void skipHere(int start, int branch) {
    code.put(start + branch, (byte) ((code.position() - start) / Long.BYTES - 1));
  }

  private void returnIf(int comparison, int value, int result) {
    code.putShort((short) comparison).put((byte) 0).put((byte) 1).putInt(value);
    emit(RETURN, result);
  }

  private void emit(int operation, int operand) {
    code.putShort((short) operation).putShort((short) 0).putInt(operand);
  }
}
