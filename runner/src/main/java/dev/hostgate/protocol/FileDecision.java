package dev.hostgate.protocol;

import java.nio.file.Path;

/**
 * The JVM's decision on a {@link FileCall}.
 *
 * @param answered whether the call returns at once, with 0 or with Linux's error number
 * @param substitute the path on which the launcher is to make the call instead, or empty
 */
public record FileDecision(boolean answered, int error, String substitute) {
  public static final FileDecision PROCEED = new FileDecision(false, 0, "");
  public static final FileDecision DONE = failing(0);
  public static final FileDecision NOT_PERMITTED = failing(1);
  public static final FileDecision NO_SUCH_FILE = failing(2);
  public static final FileDecision INPUT_OUTPUT_ERROR = failing(5);
  public static final FileDecision ACCESS_DENIED = failing(13);
  public static final FileDecision BUSY = failing(16);
  public static final FileDecision EXISTS = failing(17);

  /** Programs such as mv respond to this error by copying. */
  public static final FileDecision CROSS_DEVICE = failing(18);

  public static final FileDecision IS_FOLDER = failing(21);
  public static final FileDecision INVALID = failing(22);
  public static final FileDecision READ_ONLY = failing(30);
  public static final FileDecision UNSUPPORTED = failing(95);

  private static FileDecision failing(int error) {
    return new FileDecision(true, error, "");
  }

  public static FileDecision proceedOn(Path substitute) {
    return new FileDecision(false, 0, substitute.toString());
  }

  Message message() {
    return Message.of(MessageType.DECISION, answered, error, substitute);
  }
}
