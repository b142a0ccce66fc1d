package dev.hostgate.tool.git;

import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfig;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The subcommands that speak another protocol than git's: Subversion, SMTP and IMAP. */
final class OtherProtocolCommands {
  private static final int SMTP = 25;
  private static final int SMTP_OVER_TLS = 465;
  private static final Set<String> LOCAL_SVN = ToolTables.names("git/git", "localSvn");
  private static final OptionTable SVN = ToolTables.options("git/git", "svn");
  private static final OptionTable EMAIL = ToolTables.options("git/git", "sendEmail");

  private OtherProtocolCommands() {}

  static void subversion(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = SVN.parse(args);
    PartialString action = ArgumentLists.at(0, options.operands());
    if (action == null || LOCAL_SVN.contains(action.chars()) || options.has("--help", "--local")) {
      return;
    }
    List<RepositoryAddress> urls = new ArrayList<>();
    options.values("--trunk").stream()
        .filter(Url::isNetworkUrl)
        .forEach(url -> urls.add(RepositoryAddress.given(url)));
    PartialString given = ArgumentLists.at(1, options.operands());
    if (action.is("clone") || action.is("init")) {
      urls.add(RepositoryAddress.given(Objects.requireNonNullElse(given, PartialString.EMPTY)));
    } else {
      git.needRepository();
      for (String key : List.of("url", "pushurl", "commiturl")) {
        if (key.equals("url") || !(action.is("fetch") || action.is("rebase"))) {
          git.config()
              .every("svn-remote", key)
              .forEach(url -> urls.add(RepositoryAddress.given(url.value(), url.step())));
        }
      }
    }
    for (RepositoryAddress url : urls) {
      if (url.url().startsWith("svn+ssh://")) {
        SshTransport.url(git, url);
      } else if (!url.isPath()) {
        git.call().contact(Url.parse(url.url(), "https"), url.via().toArray(String[]::new));
      }
    }
  }

  static void sendEmail(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = EMAIL.parse(args);
    for (PartialString command : options.values("--to-cmd")) {
      git.shell(command, PartialString.listOf("/dev/null"), List.of("send-email")).run();
    }
    if (options.has("--dry-run", "--dump-aliases")) {
      return;
    }
    git.goOnline();
    PartialString command = mailSetting(git, options, "--sendmail-cmd");
    PartialString server = mailSetting(git, options, "--smtp-server");
    if (!command.isEmpty() && !options.has("--smtp-server")) {
      git.shell(command, List.of(), List.of("send-email")).run();
    } else if (server.isEmpty() || server.startsWith("/")) {
      git.call().unresolved("git send-email hands the mail to this machine's mail program");
    } else {
      boolean tls =
          options.has("--smtp-ssl") || mailSetting(git, options, "--smtp-encryption").is("ssl");
      PartialString port = mailSetting(git, options, "--smtp-server-port");
      Url url = Url.parse(server, "smtp");
      port = port.isEmpty() ? url.writtenPort() : port;
      Integer usual = tls ? SMTP_OVER_TLS : SMTP;
      git.call().contact(url.host(), port.isEmpty() ? usual : Ports.parse(port.chars()));
    }
  }

  /** Returns an option, or the setting that has its name without the dashes, or else "". */
  private static PartialString mailSetting(
      GitInvocation git, ParsedOptions options, String option) {
    PartialString given = options.value(option);
    if (given != null) {
      return given.from(option);
    }
    GitConfig config = git.config();
    PartialString identity =
        Objects.requireNonNullElse(
            options.value("--identity"), config.value("sendemail", "", "identity", ""));
    String key = option.replace("-", "");
    GitSetting setting = config.last("sendemail", identity.chars(), key);
    setting = setting == null ? config.last("sendemail", key) : setting;
    return setting == null ? PartialString.EMPTY : setting.value().from(setting.step());
  }

  static void imapSend(GitInvocation git, List<PartialString> args) {
    git.goOnline();
    GitConfig config = git.config();
    GitSetting tunnel = config.last("imap", "tunnel");
    GitSetting host = config.last("imap", "host");
    if (tunnel != null && !args.contains(PartialString.of("--curl"))) {
      git.shell(tunnel.value(), List.of(), List.of(tunnel.step())).run();
    } else if (host != null) {
      Url url = Url.parse(host.value(), "imap");
      GitSetting port = config.last("imap", "port");
      git.call()
          .contact(
              url.host(),
              port == null ? url.port() : Ports.parse(port.value().chars()),
              host.step());
    }
  }
}
