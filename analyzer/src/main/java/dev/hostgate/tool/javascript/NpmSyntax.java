package dev.hostgate.tool.javascript;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;

/** npm's commands and options, from versions 6 to 11. */
final class NpmSyntax {
  static final AbbreviatedNames COMMANDS =
      new AbbreviatedNames(
          """
          access adduser|add-user approve-scripts audit bin bugs|issues cache
          ci|clean-install|ic|install-clean|isntall-clean completion config|c dedupe|ddp
          deny-scripts deprecate diff dist-tag|dist-tags docs|home doctor edit exec|x explain|why
          explore find-dupes fund get help|hlep help-search hook init|create|innit
          install|add|i|in|ins|inst|insta|instal|isnt|isnta|isntal|isntall
          install-ci-test|cit|clean-install-test|sit install-scripts install-test|it link|ln ll|la
          login logout ls|list org|ogr outdated owner|author pack ping pkg prefix profile prune
          publish query rebuild|rb repo restart root run|run-script|rum|urn sbom search|find|s|se
          set shrinkwrap stage star stars start stop team test|t|tst token trust undeprecate
          uninstall|unlink|remove|rm|r|un unpublish unstar update|u|up|upgrade|udpate
          version|verison view|info|show|v whoami
          """);

  /** The options with a value that pnpm has too. */
  static final String SHARED_VALUED =
      """
      _auth access audit-level auth-type before|enjoy-by ca cache cafile cert cpu depth
      fetch-retries fetch-retry-factor fetch-retry-maxtimeout fetch-retry-mintimeout fetch-timeout
      git globalconfig https-proxy key libc local-address location|L loglevel maxsockets message|m
      node-options noproxy only os otp pack-destination preid proxy registry|reg save-prefix scope
      script-shell tag tag-version-prefix umask user-agent userconfig
      """;

  private static final String VALUED =
      SHARED_VALUED
          + """
          allow-directory allow-file allow-git allow-remote allow-scripts also cache-max cache-min
          call|c cidr diff diff-dst-prefix diff-src-prefix diff-unified editor expect-result-count
          expires heading include init-author-email init-author-name init-author-url init-license
          init-module init-type init-version install-strategy lockfile-version logs-dir logs-max
          min-release-age min-release-age-exclude name node-gyp omit orgs orgs-permission packages
          packages-and-scopes-permission password prefix|C provenance-file replace-registry-host
          sbom-format sbom-type scopes searchexclude searchlimit searchopts searchstaleness
          token-description viewer which workspace|w
          """;

  private static final String SWITCHES =
      """
      all|a allow-same-version allow-scripts-pending allow-scripts-pin audit bin-links browser
      bypass-2fa color commit-hooks dangerously-allow-all-scripts description|desc dev
      diff-ignore-all-space diff-name-only diff-no-prefix diff-text dry-run engine-strict
      expect-results force|f foreground-scripts format-package-lock fund git-tag-version global|g
      global-style if-present ignore-scripts include-attestations include-staged
      include-workspace-root|iwr init-private install-links json legacy-bundling legacy-peer-deps
      link local long|l no|n offline omit-lockfile-registry-resolved optional package-lock
      package-lock-only packages-all prefer-dedupe prefer-offline prefer-online production
      progress provenance quiet|q read-only|readonly rebuild-bundle save|S save-bundle|B
      save-dev|D save-exact|E save-optional|O save-peer|save-peers save-prod|P shrinkwrap
      sign-git-commit sign-git-tag silent|s strict-allow-scripts strict-peer-deps strict-ssl timing
      unicode update-notifier usage|help|h|H|? verbose|d|dd|ddd version|v versions workspaces|ws
      workspaces-update yes|y
      """;

  static final NoptDialect NPM =
      new NoptDialect(VALUED + "package shell", SWITCHES + "parseable|p|porcelain");
  static final NoptDialect NPX =
      new NoptDialect(VALUED + "package|p script-shell|shell", SWITCHES + "install parseable");

  private NpmSyntax() {}

  /** Resolves an alias, an abbreviation or a name in camel case. */
  static @Nullable String command(String word) {
    StringBuilder dashed = new StringBuilder();
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      dashed.append(Ascii.isUpperCase(c) ? "-" + Ascii.toLowerCase(c) : c);
    }
    return COMMANDS.abbreviated(dashed.toString());
  }
}
