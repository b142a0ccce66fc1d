package dev.hostgate.sandbox.guard.content;

import java.util.regex.Pattern;

/** Judges a key in a section that git does not know, and that some other program may read. */
final class ForeignGitKeys {
  private static final Pattern SUSPECT_KEY =
      Pattern.compile(
          "cmd|command|program|exec|hook|helper|tool|editor|pager|shell|(?<!de)script|(?<![pt])run"
              + "|\\bbin|bin\\b|binary|driver|filter|plugin|extension|module|include|import|load"
              + "|template|browser|viewer|launch|wrapper|handler|interpreter|askpass|ssh|alias"
              + "|path|dir(?!ect(?!or))|folder|(?<!pro)file|args|opts|options|flags|\\benv|env\\b"
              + "|proxy|ssl|tls|verif|trust|allow|secur|unsafe",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern WEB_ADDRESS = Pattern.compile("https?://\\w[\\w.:/@%+=?#-]*+");

  /** Shell syntax, a path, an option, an assignment, a remote helper or the name of a script. */
  private static final Pattern SUSPECT_VALUE =
      Pattern.compile(
          "[/\\\\~!$`;|&<>(){}=\\p{Cntrl}]|::|(?:^| )(?:\\.|-\\D)"
              + "|\\.(?:sh|bash|zsh|py|rb|pl|php|lua|[cm]?js|ts|jar|so|exe|bat|ps1)\\b"
              + "|^ *+(?:(?:ba|da|z|k|fi)?sh|python[\\d.]*+|perl|ruby|php|node|deno|bun|npm|npx|make"
              + "|java|env|eval|exec|source|sudo|curl|wget|git|touch|rm|cp|mv|chmod)(?: |$)");

  private ForeignGitKeys() {}

  static boolean looksHarmless(String key, String value) {
    return !SUSPECT_KEY.matcher(key).find()
        && (WEB_ADDRESS.matcher(value).matches() || !SUSPECT_VALUE.matcher(value).find());
  }
}
