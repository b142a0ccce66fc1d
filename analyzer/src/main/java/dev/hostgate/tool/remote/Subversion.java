package dev.hostgate.tool.remote;

import com.google.common.collect.Iterables;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.LenientOptions;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.QuotedWords;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** svn. A working copy keeps its repository's URL in a database, which is not read. */
public final class Subversion implements ToolModel {
  private static final LenientOptions OPTIONS =
      new LenientOptions(
          OptionTable.of(
              """
              --message|-m= --file|-F= --revision|-r= --change|-c= --limit|-l= --extensions|-x=
              --username= --password= --config-dir= --config-option= --depth= --set-depth= --accept=
              --targets= --changelist|--cl= --search= --with-revprop= --show-item= --old= --new=
              --show-updates|-u --revprop --help|-h|-? --version -g -N -q -R -v
              """));

  /** These reach the repository only for a URL, a revision or {@code -u}. */
  private static final Set<String> LOCAL =
      QuotedWords.setOf(
          """
          add auth cat changelist cl cleanup copy cp delete del remove rm diff di export info mkdir
          move mv rename ren patch resolve resolved revert status stat st upgrade propdel pdel pd
          propedit pedit pe propget pget pg proplist plist pl
          """);

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = options.operands();
    if (operands.isEmpty() || options.has("--help", "--version")) {
      return;
    }
    String subcommand = operands.get(0).chars();
    if (Set.of("help", "h", "?", "propset", "pset", "ps").contains(subcommand)
        && !options.has("--revprop")) {
      return;
    }
    List<PartialString> urls = new ArrayList<>(operands);
    urls.addAll(options.values("--old"));
    urls.addAll(options.values("--new"));
    urls.removeIf(operand -> Url.schemeOf(operand) == null);
    urls.forEach(url -> contact(call, url));
    boolean relative = operands.stream().anyMatch(operand -> operand.startsWith("^/"));
    if (!urls.isEmpty()) {
      options.reportDoubts(call);
      contactProxies(call, options);
    } else if (relative
        || !LOCAL.contains(subcommand)
        || options.has("-u", "-r", "-c", "--revprop")) {
      call.unresolved("the repository is named in the working copy's database");
    }
  }

  private static void contact(ToolCall call, PartialString text) {
    Url url = Url.parse(text, "svn");
    if (url.scheme().equals("svn+ssh")) {
      List<PartialString> argv =
          QuotedWords.split(
              Objects.requireNonNullElse(call.firstEnv("SVN_SSH"), PartialString.of("ssh")));
      argv.add(text.substring("svn+".length(), text.length() - url.rest().length()));
      call.launch(argv).delegate();
    } else {
      call.contact(url);
    }
  }

  /** Reports the proxy of every group of servers. */
  private static void contactProxies(ToolCall call, ParsedOptions options) {
    PartialString folder = options.value("--config-dir");
    FileRef file =
        (folder == null ? call.home().resolve(".subversion") : call.file(folder))
            .resolve("servers");
    for (PartialString line :
        Iterables.concat(InputFiles.config(call, file), options.values("--config-option"))) {
      if (line.contains("http-proxy-host")) {
        call.contact(line.substring(line.indexOf('=') + 1).strip(), null, "proxy");
      }
    }
  }
}
