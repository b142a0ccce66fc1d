package dev.hostgate.network.credentials.source;

import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Url;
import dev.hostgate.network.credentials.Credential;
import dev.hostgate.settings.CredentialSettings.LentHost;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The URL that one of the user's settings ties a credential to.
 *
 * @param server null if the text is no HTTP URL, which then is on no host
 * @param path has no slash at its end
 * @param userInfo the login in the URL, as it is written
 */
record RegistryUrl(@Nullable Endpoint server, String path, String userInfo) {
  static RegistryUrl parse(String text) {
    Url url = Url.parse(PartialString.of(text.strip()), "");
    String host = HostNames.normalise(url.host().chars());
    boolean valid = url.scheme().matches("https?") && url.port() != null && url.doubt() == null;
    return new RegistryUrl(
        valid && host != null ? new Endpoint(host, url.port()) : null,
        StringUtils.stripEnd(StringUtils.substringBefore(url.rest().chars(), '?'), "/"),
        url.userInfo().chars());
  }

  /** A target without a port stands for any. */
  boolean isOn(Endpoint target) {
    return server != null && new LentHost(target, SettingOrigin.DEFAULT).covers(server);
  }

  boolean contains(Credential.Request request) {
    return (StringUtils.substringBefore(request.path(), '?') + "/").startsWith(path + "/");
  }

  /** Returns the login that is written in it, or null. */
  @Nullable FoundCredential login(String source) {
    return userInfo.isEmpty()
        ? null
        : FoundCredential.login(
            source,
            HostNames.percentDecoded(StringUtils.substringBefore(userInfo, ':')),
            HostNames.percentDecoded(StringUtils.substringAfter(userInfo, ':')));
  }

  /** Returns the logins in those of the URLs, set apart by white space, that are on a host. */
  static List<FoundCredential> loginsIn(String urls, String source, Endpoint target) {
    List<FoundCredential> found = new ArrayList<>();
    for (String text : StringUtils.split(urls)) {
      RegistryUrl url = parse(text);
      FoundCredential login = url.isOn(target) ? url.login(source) : null;
      if (login != null) {
        found.addAll(login.preferredUnder(url));
      }
    }
    return found;
  }

  /** Leaves the login out, so that it cannot reach a log. */
  @Override
  public String toString() {
    return server + path;
  }
}
