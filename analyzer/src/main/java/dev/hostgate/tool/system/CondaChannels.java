package dev.hostgate.tool.system;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns conda's channels into servers. The built-in servers of named channels are not known. */
final class CondaChannels {
  private static final String DEFAULTS = "defaults";

  private final ToolCall call;
  private final Condarc condarc;
  private final @Nullable PartialString alias;
  private final Set<PartialString> seen = new HashSet<>();

  CondaChannels(ToolCall call, Condarc condarc, @Nullable PartialString aliasOption) {
    this.call = call;
    this.condarc = condarc;
    this.alias = SettingTexts.first(aliasOption, condarc.value("channel_alias"));
  }

  /** Reports the channels; if there are none, the default ones. */
  void fetch(List<PartialString> channels) {
    Deque<PartialString> pending =
        new ArrayDeque<>(channels.isEmpty() ? PartialString.listOf(DEFAULTS) : channels);
    while (!pending.isEmpty()) {
      call.step();
      PartialString channel = pending.remove();
      if (seen.add(channel)) {
        pending.addAll(resolve(channel));
      }
    }
  }

  /** Reports a channel, or returns those that it stands for. */
  private List<PartialString> resolve(PartialString channel) {
    if (Url.schemeOf(channel) != null || !channel.isKnown()) {
      download(channel);
      return List.of();
    }
    if (channel.is("nodefaults")
        || channel.is("local")
        || CharMatcher.anyOf("/.~").indexIn(channel.chars()) == 0) {
      return List.of();
    }
    List<PartialString> members =
        new ArrayList<>(condarc.list("custom_multichannels", channel.chars()));
    members.addAll(condarc.list("mirrored_channels", channel.chars()));
    members.addAll(channel.is(DEFAULTS) ? condarc.list("default_channels") : List.of());
    if (members.isEmpty()) {
      String name = StringUtils.substringBefore(channel.chars(), '/');
      PartialString server = SettingTexts.first(condarc.value("custom_channels", name), alias);
      if (channel.is(DEFAULTS)) {
        call.unresolved("no default_channels in conda's configuration name the default servers");
      } else if (server == null) {
        call.unresolved("no channel_alias in conda's configuration names the server of a channel");
      } else {
        download(server);
      }
    }
    return members;
  }

  void download(PartialString address) {
    Url url = Url.parse(address, "https");
    PartialString proxy =
        SettingTexts.first(
            condarc.value("proxy_servers", url.scheme() + "://" + url.host().chars()),
            condarc.value("proxy_servers", url.scheme()));
    ProxySelection.PYTHON.fetchThrough(call, url, proxy, "a channel");
  }
}
