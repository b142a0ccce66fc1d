package dev.hostgate.network.credentials.source;

import dev.hostgate.net.HostNames;
import dev.hostgate.network.credentials.Credential;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The kinds of request that a credential can be limited to. */
final class RequestKinds {
  private static final Pattern GIT =
      Pattern.compile("/(info/refs|git-(upload|receive)-pack)$|/info/lfs/");

  /**
   * The match is strict, since a forge's API accepts any file name at the end of a path, and a
   * servlet drops what follows a semicolon.
   */
  private static final Pattern NO_REPOSITORY =
      Pattern.compile("(?i)/(api|rest|_apis)/|receive-pack|[;?#]");

  private RequestKinds() {}

  /** Tells whether it is one of git's smart protocol, or of Git LFS. */
  static boolean isGit(Credential.Request request) {
    return GIT.matcher(HostNames.percentDecoded(StringUtils.substringBefore(request.path(), '?')))
        .find();
  }

  static boolean isGitFetch(Credential.Request request) {
    String ending =
        switch (request.method()) {
          case "GET" -> "/info/refs?service=git-upload-pack";
          case "POST" -> "/git-upload-pack";
          default -> null;
        };
    String path = request.path();
    if (ending == null || !path.endsWith(ending)) {
      return false;
    }
    String repository = path.substring(0, path.length() - ending.length());
    return !NO_REPOSITORY.matcher(HostNames.percentDecoded(repository)).find();
  }

  static boolean isReading(Credential.Request request) {
    return request.method().equals("GET") || request.method().equals("HEAD");
  }
}
