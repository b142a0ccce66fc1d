package dev.hostgate.network.credentials.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/**
 * Recognises the data that git asks to have signed: a commit or a tag object, without its
 * signature.
 */
final class GitObjects {
  private static final String ID = "(?:[0-9a-f]{64}|[0-9a-f]{40})\n";
  private static final String PERSON = "[^<>\n]*+<[^<>\n]*+> -?\\d++ [+-]\\d++\n";

  /** Further headers, such as an encoding or a merged tag, and the line before the message. */
  private static final String REST = "(?:[^\n]++\n)*+\n";

  private static final Pattern START =
      Pattern.compile(
          ("(?:tree " + ID + "(?:parent " + ID + ")*+author " + PERSON + "committer " + PERSON)
              + ("|object " + ID + "type (?:commit|tree|blob|tag)\ntag [^\n]++\ntagger " + PERSON)
              + (")" + REST));

  private GitObjects() {}

  static boolean isCommitOrTag(byte[] payload) {
    String text = new String(payload, ISO_8859_1);
    return text.indexOf('\0') < 0 && START.matcher(text).lookingAt();
  }
}
