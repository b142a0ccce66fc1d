package dev.hostgate.shell.words;

/** The names of shell variables. */
public final class VariableNames {
  private VariableNames() {}

  public static boolean isName(String text) {
    return !text.isEmpty() && length(text) == text.length();
  }

  /** Returns the length of the name with which {@code text} begins; 0 if there is none. */
  public static int length(String text) {
    int end = 0;
    while (end < text.length() && isNameCharacter(text.charAt(end))) {
      end++;
    }
    return end > 0 && Character.isDigit(text.charAt(0)) ? 0 : end;
  }

  public static boolean isNameCharacter(char c) {
    return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
  }
}
