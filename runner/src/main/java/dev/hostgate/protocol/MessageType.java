package dev.hostgate.protocol;

import java.net.ProtocolException;

/**
 * The messages that the JVM sends or receives. The launcher's message.c has the same table.
 *
 * <p>In a signature, {@code n} is a number, {@code t} text without a NUL, {@code b} any bytes, and
 * {@code l} a list of texts that each end with a NUL.
 */
public enum MessageType {
  CALL(1, "ntnnlltl"),
  RECOVER(2, "nl"),
  INPUT(3, "bn"),
  ANSWER(4, "b"),
  LOCKED(5, "nt"),
  STARTED(6, "nnnnn"),
  OPENED(7, "nln"),
  ATTEMPT(8, "btbbn"),
  ENDED(9, "nn"),
  OUTPUT(10, "nb"),
  EXIT(11, "n"),
  RETRY(12, "n"),
  READ(13, ""),
  ASK(14, "tnn"),
  WITHDRAW(15, ""),
  LOCK(16, "t"),
  SANDBOX(17, "lbbnnltlln"),
  OPEN(18, "nnbt"),
  EXEC(19, "tllb"),
  RESUME(20, "b"),
  ABORT(21, ""),
  INTERRUPTED(26, "n"),
  DELIVERING(27, ""),
  FEATURES(28, "tn"),
  FILE_CALL(29, "ntttnnn"),
  MOUNTED(30, "t"),
  PROBE(31, ""),
  DECISION(32, "nnt"),
  COPY_MOUNTS(33, "lnt"),
  ATTACH_MOUNTS(34, "l"),
  LEFT_RUNNING(35, "n"),
  LISTENING(36, "bbtttt"),
  PROCESS_PROXY(37, "nntlnn"),
  DETACH(38, ""),
  WRAPPED_CALL(41, "ntnnlltl");

  private static final MessageType[] ALL = values();

  final int code;
  final String signature;

  MessageType(int code, String signature) {
    this.code = code;
    this.signature = signature;
  }

  static MessageType of(int code) throws ProtocolException {
    for (MessageType type : ALL) {
      if (type.code == code) {
        return type;
      }
    }
    throw new ProtocolException("the launcher sent a message of the unknown type " + code);
  }
}
