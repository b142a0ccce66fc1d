package dev.hostgate.tool.git;

import com.google.common.base.Ascii;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.git.repository.GitConfig;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitRemotes;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.KeyUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reports what git contacts, or runs, to reach an address. */
final class GitTransport {
  private static final Set<String> SSH_SCHEMES = Set.of("ssh", "git+ssh", "ssh+git");
  private static final Set<String> CURL_SCHEMES = Set.of("http", "https", "ftp", "ftps");

  private final GitInvocation git;
  private final ToolCall call;
  private final GitConfig config;
  private final GitRemotes remotes;

  GitTransport(GitInvocation git) {
    git.goOnline();
    this.git = git;
    this.call = git.call();
    this.config = git.config();
    this.remotes = new GitRemotes(git);
  }

  GitRemotes remotes() {
    return remotes;
  }

  /** Fetches from a remote, given by name or URL. */
  void fetch(RepositoryAddress remote) {
    fetch(remote, null);
  }

  /** {@code program} is the value of {@code --upload-pack}. */
  void fetch(RepositoryAddress remote, @Nullable PartialString program) {
    RepositoryAddress address = remotes.fetchAddress(remote);
    runLocally(address, program, "uploadpack");
    connect(address);
  }

  /** Pushes to a remote; {@code program} is the value of {@code --receive-pack}. */
  void push(RepositoryAddress remote, @Nullable PartialString program) {
    for (RepositoryAddress address : remotes.pushAddresses(remote)) {
      runLocally(address, program, "receivepack");
      connect(address);
    }
  }

  /** For a repository on this machine, the far end's program runs here. */
  private void runLocally(RepositoryAddress address, @Nullable PartialString given, String key) {
    PartialString program =
        given == null ? config.value("remote", address.remote(), key, "") : given;
    if (!program.isEmpty() && address.isPath()) {
      git.shell(program, List.of(address.url()), List.of("git's " + key + " program")).run();
    }
  }

  /** Connects to a URL that has been through insteadOf. */
  void connect(RepositoryAddress address) {
    call.step();
    PartialString url = address.url();
    GitSetting vcs = config.last("remote", address.remote(), "vcs");
    String head = StringUtils.substringBefore(url.knownPrefix(), ':');
    if (vcs != null) {
      helper(vcs.value().chars(), address);
    } else if (address.isPath()) {
      return;
    } else if (!url.knownPrefix().contains(":") && !url.contains("@")) {
      call.contact(url.split(':').get(0).split('/').get(0), null, via(address));
    } else if (url.startsWith(head + "::") && !head.contains("[")) {
      helper(
          head,
          new RepositoryAddress(url.substring(head.length() + 2), address.remote(), address.via()));
    } else if (!url.startsWith(head + "://") || head.contains("@")) {
      SshTransport.scpLike(git, address);
    } else if (SSH_SCHEMES.contains(head)) {
      SshTransport.url(git, address);
    } else if (head.equals("git")) {
      daemon(address);
    } else {
      helper(head, address);
    }
  }

  private void helper(String name, RepositoryAddress address) {
    if (CURL_SCHEMES.contains(name)) {
      http(address);
    } else if (name.equals("ext")) {
      external(address);
    } else if (!name.equals("fd")) {
      call.opaque();
      if (Url.isNetworkUrl(address.url())) {
        call.contact(Url.parse(address.url(), "https"), via(address));
      } else {
        call.unresolved("a remote helper decides where this remote is");
      }
    }
  }

  /** Runs the command in an {@code ext::} URL, which git refuses unless it is told to allow it. */
  private void external(RepositoryAddress address) {
    PartialString policy = config.value("protocol", "", "allow", "never");
    if (call.env("GIT_ALLOW_PROTOCOL") == null
        && config.value("protocol", "ext", "allow", policy.chars()).is("never")) {
      return;
    }
    PartialString line = address.url().asWords();
    List<PartialString> argv = new ArrayList<>();
    for (PartialString word : line.derive(line.chars().replace("% ", "\0")).split(' ')) {
      if (!word.isEmpty() && !word.startsWith("%G") && !word.startsWith("%V")) {
        String[] marks = {"\0", "%%", "%S", "%s"};
        String[] meanings = {" ", "%", "git-upload-pack", "upload-pack"};
        argv.add(word.derive(StringUtils.replaceEach(word.chars(), marks, meanings)));
      }
    }
    if (!argv.isEmpty()) {
      git.launch(argv, address.viaAnd("an ext:: remote")).delegate();
    }
  }

  private void daemon(RepositoryAddress address) {
    Url url = Url.parse(address.url(), "git");
    call.contact(url, via(address));
    PartialString proxy = call.firstEnv("GIT_PROXY_COMMAND");
    String step = "$GIT_PROXY_COMMAND";
    for (GitSetting rule : config.all("core", "", "gitProxy")) {
      call.step();
      String domain = StringUtils.substringAfter(rule.value().chars(), " for ");
      if (proxy == null && (domain.isEmpty() || ("." + url.host()).endsWith("." + domain))) {
        proxy = rule.value().derive(StringUtils.substringBefore(rule.value().chars(), " for "));
        step = rule.step();
      }
    }
    if (proxy != null && !proxy.isEmpty() && !proxy.is("none")) {
      PartialString port = PartialString.of(String.valueOf(url.port()));
      git.launch(List.of(proxy, url.host(), port), address.viaAnd(step)).delegate();
    }
  }

  /** Makes a request through libcurl, with git's settings for it. */
  void http(RepositoryAddress address) {
    Url url = Url.parse(address.url(), "https");
    git.chargeSteps(config.every("http", "proxy"));
    git.chargeSteps(config.every("http", "curloptResolve"));
    git.chargeSteps(config.every("credential", "helper"));
    GitSetting proxy = config.last("remote", address.remote(), "proxy");
    proxy = proxy == null ? config.forUrl("http", "proxy", url) : proxy;
    ProxySelection.CURL.fetchThrough(
        call, url, proxy == null ? null : proxy.value().from(proxy.step()), via(address));
    String host = url.host().isKnown() ? HostNames.normalise(url.host().chars()) : null;
    if (host != null) {
      call.usesKey(new KeyUse.GitOverHttp(new Endpoint(host, url.port())));
    }
    for (GitSetting pin : config.every("http", "curloptResolve")) {
      String prefix = Ascii.toLowerCase(url.host().chars()) + ":" + url.port() + ":";
      String entry = Ascii.toLowerCase(StringUtils.stripStart(pin.value().chars(), "+"));
      if (entry.startsWith(prefix) || entry.startsWith("*:") || !pin.value().isKnown()) {
        List<PartialString> parts = pin.value().split(':');
        PartialString targets =
            parts.size() > 2 ? PartialString.join(":", ArgumentLists.after(2, parts)) : pin.value();
        targets.split(',').forEach(target -> call.contact(target, url.port(), pin.step()));
      }
    }
    for (GitSetting helper : config.every("credential", "helper")) {
      if (helper.value().startsWith("!") && GitConfig.fit(helper.subsection(), url) >= 0) {
        git.shell(helper.value().substring(1), PartialString.listOf("get"), List.of(helper.step()))
            .stdin(PartialString.unknown("what git asks a credential helper"))
            .run();
      }
    }
  }

  private String[] via(RepositoryAddress address) {
    return git.stepsAnd(address.via()).toArray(String[]::new);
  }
}
