package dev.hostgate.tool.http;

import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.QuotedWords;
import org.apache.commons.lang3.StringUtils;

/** curl's options, from 7.x to 8.17. */
final class CurlOptions {
  /** Each option with a value has a twin with this prefix, which fills in variables. */
  static final String EXPAND = "--expand-";

  private static final String WITH_VALUE =
      """
      --abstract-unix-socket --alt-svc --aws-sigv4 --cacert --capath --cert|-E --cert-type
      --ciphers --config|-K --connect-timeout --connect-to --continue-at|-C --cookie|-b
      --cookie-jar|-c --create-file-mode --crlfile --curves --data|-d --data-ascii --data-binary
      --data-raw --data-urlencode --delegation --dns-interface --dns-ipv4-addr --dns-ipv6-addr
      --dns-servers --doh-url --dump-header|-D --ech --egd-file --engine --etag-compare
      --etag-save --expect100-timeout --form|-F --form-string --ftp-account
      --ftp-alternative-to-user --ftp-method --ftp-port|-P --ftp-ssl-ccc-mode
      --happy-eyeballs-timeout-ms --haproxy-clientip --header|-H --hostpubmd5 --hostpubsha256
      --hsts --interface --ip-tos --ipfs-gateway --json --keepalive-cnt --keepalive-time --key
      --key-type --knownhosts --krb|--krb4 --libcurl --limit-rate --local-port --login-options
      --mail-auth --mail-from --mail-rcpt --max-filesize --max-redirs --max-time|-m --netrc-file
      --noproxy --oauth2-bearer --output|-o --output-dir --parallel-max --parallel-max-host --pass
      --pinnedpubkey --preproxy --proto --proto-default --proto-redir --proxy|-x --proxy-cacert
      --proxy-capath --proxy-cert --proxy-cert-type --proxy-ciphers --proxy-crlfile --proxy-header
      --proxy-key --proxy-key-type --proxy-pass --proxy-pinnedpubkey --proxy-service-name
      --proxy-tls13-ciphers --proxy-tlsauthtype --proxy-tlspassword --proxy-tlsuser
      --proxy-user|-U --proxy1.0 --pubkey --quote|-Q --random-file --range|-r --rate --referer|-e
      --request|-X --request-target --resolve --retry --retry-delay --retry-max-time
      --sasl-authzid --service-name --sigalgs --socks4 --socks4a --socks5 --socks5-gssapi-service
      --socks5-hostname --speed-limit|-Y --speed-time|-y --ssl-sessions --stderr
      --telnet-option|-t --tftp-blksize --time-cond|-z --tls-max --tls13-ciphers --tlsauthtype
      --tlspassword --tlsuser --trace --trace-ascii --trace-config --unix-socket --upload-file|-T
      --upload-flags --url --url-query --user|-u --user-agent|-A --variable --vlan-priority
      --write-out|-w
      """;

  private static final String FLAGS =
      """
      --alpn --anyauth --append|-a --basic --buffer|-N --ca-native --cert-status --clobber
      --compressed --compressed-ssh --create-dirs --crlf --digest --disable|-q --disable-eprt
      --disable-epsv --disallow-username-in-url --doh-cert-status --doh-insecure --dump-ca-embed
      --eprt --epsv --fail|-f --fail-early --fail-with-body --false-start --follow --form-escape
      --ftp-create-dirs --ftp-pasv --ftp-pret --ftp-skip-pasv-ip --ftp-ssl --ftp-ssl-ccc
      --ftp-ssl-control --ftp-ssl-reqd --get|-G --globoff|-g --haproxy-protocol --head|-I
      --help|-h --http0.9 --http1.0|-0 --http1.1 --http2 --http2-prior-knowledge --http3
      --http3-only --ignore-content-length --include|--show-headers|-i --insecure|-k --ipv4|-4
      --ipv6|-6 --junk-session-cookies|-j --keepalive --list-only|-l --location|-L
      --location-trusted --mail-rcpt-allowfails --manual|-M --metalink --mptcp --negotiate
      --netrc|-n --netrc-optional --next|-: --npn --ntlm --ntlm-wb --out-null --parallel|-Z
      --parallel-immediate --path-as-is --post301 --post302 --post303 --progress-bar|-#
      --progress-meter --proxy-anyauth --proxy-basic --proxy-ca-native --proxy-digest
      --proxy-http2 --proxy-insecure --proxy-negotiate --proxy-ntlm --proxy-ssl-allow-beast
      --proxy-ssl-auto-client-cert --proxy-tlsv1 --proxytunnel|-p --raw --remote-header-name|-J
      --remote-name|-O --remote-name-all --remote-time|-R --remove-on-error --retry-all-errors
      --retry-connrefused --sasl-ir --sessionid --show-error|-S --silent|-s --skip-existing
      --socks5-basic --socks5-gssapi --socks5-gssapi-nec --ssl --ssl-allow-beast
      --ssl-auto-client-cert --ssl-no-revoke --ssl-reqd --ssl-revoke-best-effort --sslv2|-2
      --sslv3|-3 --styled-output --suppress-connect-headers --tcp-fastopen --tcp-nodelay
      --tftp-no-options --tls-earlydata --tlsv1|-1 --tlsv1.0 --tlsv1.1 --tlsv1.2 --tlsv1.3
      --tr-encoding --trace-ids --trace-time --use-ascii|-B --verbose|-v --version|-V --xattr
      """;

  static final OptionTable TABLE = table();

  private CurlOptions() {}

  private static OptionTable table() {
    StringBuilder entries = new StringBuilder(FLAGS);
    for (String names : QuotedWords.setOf(WITH_VALUE)) {
      String name = StringUtils.substringBefore(names, '|').substring(2);
      entries.append(names).append("= ").append(EXPAND).append(name).append("= ");
    }
    return OptionTable.of(entries.toString(), Style.ABBREVIATIONS, Style.NEGATION);
  }
}
