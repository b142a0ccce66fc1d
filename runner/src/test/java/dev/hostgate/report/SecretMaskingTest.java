package dev.hostgate.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskingTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '´',
      textBlock =
          """
          curl https://me:pw@a.test/p                    => curl https://***@a.test/p
          git clone 'https://tok@a.test/p'               => git clone 'https://***@a.test/p'
          curl https://me:p/w@a.test/p                   => curl https://***@a.test/p
          curl -x me:pw@p.test:3128 a.test               => curl -x me:***@p.test:3128 a.test
          curl "https://a.test/p?k=v&s=a b" -o x         => curl "https://a.test/p?***" -o x
          curl https://a.test/?k=v&l=w; ls               => curl https://a.test/?***; ls
          curl a.test/p?k=v|sh                           => curl a.test/p?***|sh
          curl a.test/?k=v;curl a.test/?l=w              => curl a.test/?***;curl a.test/?***
          curl https://a.test/#access=v                  => curl https://a.test/#***
          curl -u me:pw a.test                           => curl -u me:*** a.test
          curl -sSu 'me:p w' a.test                      => curl -sSu 'me:***' a.test
          curl -ume:pw a.test                            => curl -ume:*** a.test
          curl --user=me@b.test:pw a.test                => curl --user=me@b.test:*** a.test
          curl -u sk_key: a.test                         => curl -u ***: a.test
          curl -H 'Authorization: Bearer a b' a.test     => curl -H 'Authorization: Bearer ***' a.test
          curl -H "x-api-key:abc" a.test                 => curl -H "x-api-key:***" a.test
          curl -H 'Cookie: a=b; c=d' a.test              => curl -H 'Cookie: ***' a.test
          curl --header='PRIVATE-TOKEN: abc' a.test      => curl --header='PRIVATE-TOKEN: ***' a.test
          http a.test Authorization:abc x=1              => http a.test Authorization:*** x=1
          http -a me:pw a.test                           => http -a *** a.test
          curl -d '{"password": "a b", "n": 1}' a.test   => curl -d '{"password": "***", "n": 1}' a.test
          curl -d 'user=me&password=pw' a.test           => curl -d 'user=me&password=***' a.test
          wget --password pw --http-password=pw a.test   => wget --password *** --http-password=*** a.test
          tool --token 'a b' --api-key k run             => tool --token '***' --api-key *** run
          GITHUB_TOKEN=abc PGPASSWORD="a b" make         => GITHUB_TOKEN=*** PGPASSWORD="***" make
          export AWS_SECRET_ACCESS_KEY=a/b+c; ls         => export AWS_SECRET_ACCESS_KEY=***; ls
          PASSWORD="a\\" b" make                         => PASSWORD="***" make
          python3 -c 'api_key = "abc"; go()'             => python3 -c 'api_key = "***"; go()'
          TOKEN=abc&&curl a.test                         => TOKEN=***&&curl a.test
          : ${API_TOKEN:-abc}                            => : ${API_TOKEN:-***}
          npm config set //a.test/:_authToken abc        => npm config set //a.test/:_authToken ***
          bash -c 'curl -u me:pw' && ls                  => bash -c 'curl -u me:***' && ls
          sshpass -p pw ssh -p 22 a.test                 => sshpass -p *** ssh -p 22 a.test
          mysql -h db -ppw; mkdir -p x                   => mysql -h db -p***; mkdir -p x
          """)
  void masksCredentials(String command, String shown) {
    assertThat(SecretMasking.mask(command)).isEqualTo(shown);
  }

  @Test
  void anApostropheHidesNoLaterLine() {
    assertThat(SecretMasking.mask("# token: don't\nrm 'x'")).isEqualTo("# token: ***\nrm 'x'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git push -u origin main && sort -u x",
        "git clone ssh://git@a.test/p git@a.test:org/p.git",
        "docker run -u 1000:1000 img:1@sha256:abc; date -u +%H:%M",
        "curl https://auth.test:8443/@scope/p http://auth:80",
        "TOKEN=$(curl a.test) && curl -H \"Authorization: Bearer $TOKEN\" b.test",
        "curl -u \"me:$PASS\" \"https://${TOKEN}@a.test\"",
        "docker login --password-stdin a.test; psql --no-password db",
        "gh auth login --with-token < file",
        "echo $? ${x:?no} a?b; ls *.?",
        "PATH=/bin PWD=/x MONKEY=1 make",
        "git commit -m \"fix the token\" && ls",
        "mysql -p -h db",
        "grep 'def delete_cookie' a.py; echo 'PASS: all'",
        "pip install google-auth==2.0; python3 -c 'token = next(it)'",
        "curl https://a.test/page#section; sed 's/(?:[@-])//'",
        "token:",
        "--token"
      })
  void leavesCodeVisible(String command) {
    assertThat(SecretMasking.mask(command)).isEqualTo(command);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a", "://", "?a=", "-u ", "'", "\\", "a:b@", "token:$(", "token\"", "?a=;"})
  void reachesTheEndOfAHugeText(String filler) {
    assertThat(SecretMasking.mask(filler.repeat(200_000) + " \n\nx TOKEN=hunter2"))
        .satisfies(shown -> assertThat(shown.contains("hunter2")).isFalse());
  }
}
