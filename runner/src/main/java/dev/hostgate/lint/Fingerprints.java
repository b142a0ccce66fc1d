package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.hostgate.net.Endpoint;
import dev.hostgate.report.SecretMasking;
import org.jspecify.annotations.Nullable;

/** Names a finding by its rule, file, host and command, so that its line may move. */
final class Fingerprints {
  private static final int DIGITS = 16;

  private Fingerprints() {}

  static String of(LintRule rule, CommandSite site, @Nullable Endpoint endpoint) {
    String text = site.file().text;
    String command =
        site.text().isEmpty()
            ? text.substring(
                text.lastIndexOf('\n', site.span().start() - 1) + 1, site.span().start())
            : site.text();
    String identity =
        String.join(
            "\n",
            rule.id(),
            site.file().name,
            String.valueOf(endpoint),
            // Masked, or a weak password could be guessed from the hash.
            CharMatcher.whitespace().removeFrom(SecretMasking.mask(command)));
    return Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, DIGITS);
  }
}
