package dev.hostgate.program.git;

import com.google.common.base.Ascii;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.Proxies;
import dev.hostgate.text.Text;
import dev.hostgate.workspace.KeyUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reports what git contacts, or runs, to reach an address. */
final class Transport {
  private static final Set<String> SSH_SCHEMES = Set.of("ssh", "git+ssh", "ssh+git");
  private static final Set<String> CURL_SCHEMES = Set.of("http", "https", "ftp", "ftps");

  private final Invocation git;
  private final Call call;
  private final GitConfig config;
  private final Remotes remotes;

  Transport(Invocation git) {
    git.goOnline();
    this.git = git;
    this.call = git.call();
    this.config = git.config();
    this.remotes = new Remotes(git);
  }

  Remotes remotes() {
    return remotes;
  }

  /** Fetches from a remote, given by name or URL. */
  void fetch(Address remote) {
    fetch(remote, null);
  }

  /** {@code program} is the value of {@code --upload-pack}. */
  void fetch(Address remote, @Nullable Text program) {
    Address address = remotes.fetchAddress(remote);
    runLocally(address, program, "uploadpack");
    connect(address);
  }

  /** Pushes to a remote; {@code program} is the value of {@code --receive-pack}. */
  void push(Address remote, @Nullable Text program) {
    for (Address address : remotes.pushAddresses(remote)) {
      runLocally(address, program, "receivepack");
      connect(address);
    }
  }

  /** For a repository on this machine, the far end's program runs here. */
  private void runLocally(Address address, @Nullable Text given, String key) {
    Text program = given == null ? config.value("remote", address.remote(), key, "") : given;
    if (!program.isEmpty() && address.isPath()) {
      git.shell(program, List.of(address.url()), List.of("git's " + key + " program")).run();
    }
  }

  /** Connects to a URL that has been through insteadOf. */
  void connect(Address address) {
    call.step();
    Text url = address.url();
    Setting vcs = config.last("remote", address.remote(), "vcs");
    String head = StringUtils.substringBefore(url.knownPrefix(), ':');
    if (vcs != null) {
      helper(vcs.value().chars(), address);
    } else if (address.isPath()) {
      return;
    } else if (!url.knownPrefix().contains(":") && !url.contains("@")) {
      call.contact(url.split(':').get(0).split('/').get(0), null, via(address));
    } else if (url.startsWith(head + "::") && !head.contains("[")) {
      helper(head, new Address(url.substring(head.length() + 2), address.remote(), address.via()));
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

  private void helper(String name, Address address) {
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
  private void external(Address address) {
    Text policy = config.value("protocol", "", "allow", "never");
    if (call.env("GIT_ALLOW_PROTOCOL") == null
        && config.value("protocol", "ext", "allow", policy.chars()).is("never")) {
      return;
    }
    Text line = address.url().asWords();
    List<Text> argv = new ArrayList<>();
    for (Text word : line.derive(line.chars().replace("% ", "\0")).split(' ')) {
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

  private void daemon(Address address) {
    Url url = Url.parse(address.url(), "git");
    call.contact(url, via(address));
    Text proxy = call.firstEnv("GIT_PROXY_COMMAND");
    String step = "$GIT_PROXY_COMMAND";
    for (Setting rule : config.all("core", "", "gitProxy")) {
      call.step();
      String domain = StringUtils.substringAfter(rule.value().chars(), " for ");
      if (proxy == null && (domain.isEmpty() || ("." + url.host()).endsWith("." + domain))) {
        proxy = rule.value().derive(StringUtils.substringBefore(rule.value().chars(), " for "));
        step = rule.step();
      }
    }
    if (proxy != null && !proxy.isEmpty() && !proxy.is("none")) {
      Text port = Text.of(String.valueOf(url.port()));
      git.launch(List.of(proxy, url.host(), port), address.viaAnd(step)).delegate();
    }
  }

  /** Makes a request through libcurl, with git's settings for it. */
  void http(Address address) {
    Url url = Url.parse(address.url(), "https");
    git.charge(config.every("http", "proxy"));
    git.charge(config.every("http", "curloptResolve"));
    git.charge(config.every("credential", "helper"));
    Setting proxy = config.last("remote", address.remote(), "proxy");
    proxy = proxy == null ? config.forUrl("http", "proxy", url) : proxy;
    Proxies.CURL.fetchThrough(
        call, url, proxy == null ? null : proxy.value().from(proxy.step()), via(address));
    String host = url.host().isKnown() ? HostNames.normalise(url.host().chars()) : null;
    if (host != null) {
      call.usesKey(new KeyUse.GitOverHttp(new Endpoint(host, url.port())));
    }
    for (Setting pin : config.every("http", "curloptResolve")) {
      String prefix = Ascii.toLowerCase(url.host().chars()) + ":" + url.port() + ":";
      String entry = Ascii.toLowerCase(StringUtils.stripStart(pin.value().chars(), "+"));
      if (entry.startsWith(prefix) || entry.startsWith("*:") || !pin.value().isKnown()) {
        List<Text> parts = pin.value().split(':');
        Text targets = parts.size() > 2 ? Text.join(":", Words.after(2, parts)) : pin.value();
        targets.split(',').forEach(target -> call.contact(target, url.port(), pin.step()));
      }
    }
    for (Setting helper : config.every("credential", "helper")) {
      if (helper.value().startsWith("!") && GitConfig.fit(helper.subsection(), url) >= 0) {
        git.shell(helper.value().substring(1), Text.listOf("get"), List.of(helper.step()))
            .stdin(Text.unknown("what git asks a credential helper"))
            .run();
      }
    }
  }

  private String[] via(Address address) {
    return git.stepsAnd(address.via()).toArray(String[]::new);
  }
}
