package dev.hostgate.tool.git;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Starts ssh, or the command that replaces it, with the arguments that git gives it. */
final class SshTransport {
  private SshTransport() {}

  /** Connects to {@code ssh://[user@]host[:port]/path}. Only a slash ends the host. */
  static void url(GitInvocation git, RepositoryAddress address) {
    PartialString url = address.url();
    String rest = decode(StringUtils.substringAfter(url.chars(), "://"));
    connect(git, address, url.derive(StringUtils.substringBefore(rest, '/')));
  }

  /** Connects to {@code [user@]host:path}, where brackets may hold an address or a port. */
  static void scpLike(GitInvocation git, RepositoryAddress address) {
    PartialString url = address.url();
    int colon = url.indexOf(':');
    int open = url.indexOf('[');
    if (open >= 0 && open < colon) {
      colon = url.chars().indexOf(':', Math.max(open, url.indexOf(']')));
    }
    connect(git, address, colon < 0 ? url : url.substring(0, colon));
  }

  private static void connect(
      GitInvocation git, RepositoryAddress address, PartialString authority) {
    String chars = authority.chars();
    int colon = chars.lastIndexOf(':');
    boolean afterBracket = colon > 0 && chars.charAt(colon - 1) == ']';
    boolean hasPort =
        colon > chars.lastIndexOf('@') && (afterBracket || chars.indexOf(':') == colon);
    CharMatcher brackets = CharMatcher.anyOf("[]");
    String host = brackets.removeFrom(hasPort ? chars.substring(0, colon) : chars);
    String port = hasPort ? brackets.removeFrom(chars.substring(colon + 1)) : "";
    // git refuses a host that ssh would take for an option.
    if (host.isEmpty() || host.startsWith("-")) {
      return;
    }
    List<PartialString> args = new ArrayList<>();
    if (!port.isEmpty()) {
      args.add(PartialString.of("-p"));
      args.add(authority.derive(port).asOneWord());
    }
    args.add(authority.derive(host).asOneWord());
    args.add(PartialString.of("git-upload-pack"));
    run(git, address, args);
  }

  private static void run(GitInvocation git, RepositoryAddress address, List<PartialString> args) {
    PartialString command = git.call().firstEnv("GIT_SSH_COMMAND");
    GitSetting configured = git.config().last("core", "sshCommand");
    PartialString program = git.call().firstEnv("GIT_SSH");
    List<PartialString> words = List.of();
    if (command != null) {
      words = WordSplitter.POSIX.split(command);
      git.shell(command, args, address.viaAnd("$GIT_SSH_COMMAND")).delegate();
    } else if (configured != null && !configured.value().isEmpty()) {
      words = WordSplitter.POSIX.split(configured.value());
      git.shell(configured.value(), args, address.viaAnd(configured.step())).delegate();
    } else if (program != null) {
      words = List.of(program);
      git.launch(ArgumentLists.concat(words, args), address.viaAnd("$GIT_SSH")).delegate();
    }
    if (words.stream().noneMatch(word -> word.is("ssh") || word.endsWith("/ssh"))) {
      // A replacement for ssh that hostgate cannot read is taken to go where ssh would.
      git.launch(ArgumentLists.concat(PartialString.listOf("ssh"), args), address.via()).delegate();
    }
  }

  private static String decode(String text) {
    StringBuilder decoded = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      boolean escape = text.charAt(i) == '%' && i + 2 < text.length();
      Integer code = escape ? Ints.tryParse(text.substring(i + 1, i + 3), 16) : null;
      if (code != null && code > 0) {
        decoded.append((char) code.intValue());
        i += 2;
      } else {
        decoded.append(text.charAt(i));
      }
    }
    return decoded.toString();
  }
}
