package dev.hostgate.network.credentials.source;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of program, by the credentials that they may use. */
enum CredentialClient {
  GIT("git|git-lfs"),
  GH("gh"),
  NPM("npm|npx|pnpm|pnpx|bun|bunx|corepack"),
  YARN("yarn|yarnpkg"),
  PIP("pip[\\d.]*|pipx|pipenv|pip-compile|pip-sync"),
  UV("uvx?"),
  TWINE("twine"),
  CARGO("cargo"),
  MAVEN("mvn[wd]?"),
  /** Go, which fetches a private module with git after asking the host where the module is. */
  GO("go"),
  /** A package manager whose own store is not read, but which also takes a login from .netrc. */
  NETRC_READER("poetry|pdm|hatch|conda|mamba"),
  /** A client that sends any request it is told to, or for which a host was declared. */
  GENERAL("curl|wget2?|https?|xhs?|aria2c|websocat"),
  OTHER(".*");

  private final Pattern programs;

  CredentialClient(String programs) {
    this.programs = Pattern.compile(programs);
  }

  static CredentialClient of(String path) {
    String program = path.substring(path.lastIndexOf('/') + 1);
    return Stream.of(values())
        .filter(client -> client.programs.matcher(program).matches())
        .findFirst()
        .orElse(OTHER);
  }
}
