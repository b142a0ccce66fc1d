package dev.hostgate.tool.ruby;

import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The sources that a Gemfile names, on any branch. It is read as tokens, never run. */
final class Gemfile {
  private static final int MAX_FILES = 50;
  private static final Map<String, String> FORGES =
      Map.of(
          "github", "https://github.com/",
          "gist", "https://gist.github.com/",
          "bitbucket", "https://bitbucket.org/",
          "gitlab", "https://gitlab.com/");

  /** Stands for the parameter of a {@code git_source} block. */
  private static final String REPOSITORY = "\0";

  private final ToolCall call;
  private final List<PartialString> sources = new ArrayList<>();
  private final List<PartialString> repositories = new ArrayList<>();
  private final Map<String, PartialString> variables = new HashMap<>();
  private final Map<String, PartialString> gitSources = new HashMap<>();
  private final Set<PartialString> visited = new HashSet<>();
  private boolean needsGems;

  Gemfile(ToolCall call, FileRef file) {
    this.call = call;
    FORGES.forEach(
        (name, url) -> gitSources.put(name, PartialString.of(url + REPOSITORY + ".git")));
    gitSources.put("git", PartialString.of(REPOSITORY));
    read(file);
  }

  List<PartialString> sources() {
    return sources;
  }

  List<PartialString> repositories() {
    return repositories;
  }

  boolean needsGems() {
    return needsGems;
  }

  /** Returns the push hosts that a gemspec names. */
  static List<PartialString> pushHosts(ToolCall call, FileRef file) {
    List<PartialString> hosts = new ArrayList<>();
    ScriptTokens tokens = tokens(file);
    for (ScriptToken token = tokens.next(); !token.isEnd(); token = tokens.next()) {
      boolean named =
          token.text().equals("allowed_push_host") || token.text().equals("default_gem_server");
      if (named && (tokens.skip("]", "=") || tokens.skip("=", ">"))) {
        PartialString host = new RubyExpressions(call, file, Map.of()).read(tokens);
        if (!host.isKnown() || Url.isNetworkUrl(host)) {
          hosts.add(host.from("the push host in " + file.at(token.line())));
        }
      }
    }
    return hosts;
  }

  private static ScriptTokens tokens(FileRef file) {
    return new ScriptTokens(
        Objects.requireNonNullElse(file.readConfig(), ""), ScriptTokens.ScriptDialect.RUBY);
  }

  private void read(FileRef file) {
    if (!visited.add(file.path())) {
      return;
    }
    if (visited.size() > MAX_FILES) {
      call.unresolved(file + " is one of too many files that the Gemfile includes");
      return;
    }
    ScriptTokens tokens = tokens(file);
    RubyExpressions expressions = new RubyExpressions(call, file, variables);
    ScriptToken before = tokens.next();
    while (!tokens.peek().isEnd()) {
      ScriptToken token = tokens.next();
      boolean namesSource = token.text().equals("source") || gitSources.containsKey(token.text());
      if (namesSource && (tokens.skip("=", ">") || isLabel(token, tokens))) {
        tokens.skipLineFeeds();
        add(token, expressions.read(tokens), file);
      } else if (token.isWord() && !before.is(".") && !before.is(":")) {
        statement(token, tokens, expressions, file);
      }
      before = token;
    }
  }

  /** Tells {@code source: url} from {@code source :rubygems}. */
  private static boolean isLabel(ScriptToken token, ScriptTokens tokens) {
    boolean symbol = tokens.peek(1).is("rubygems") || tokens.peek(1).is("gemcutter");
    return !(token.is("source") && symbol) && tokens.skip(":");
  }

  private void statement(
      ScriptToken word, ScriptTokens tokens, RubyExpressions expressions, FileRef file) {
    if (tokens.peek().is("=") && !tokens.peek(1).is("=") && !tokens.peek(1).is("~")) {
      tokens.next();
      PartialString value = expressions.read(tokens);
      // Which of two assignments counts depends on conditions that are not evaluated.
      variables.merge(
          word.text(),
          value,
          (old, now) -> old.equals(now) ? old : expressions.unknown(word.line()));
      return;
    }
    switch (word.text()) {
      case "gem", "gemspec", "plugin" -> needsGems = true;
      case "source", "git", "github" -> {
        if (startsArguments(tokens)) {
          add(word, expressions.read(tokens), file);
        }
      }
      case "git_source" -> defineGitSource(tokens, expressions, file);
      case "eval_gemfile" -> {
        if (startsArguments(tokens)) {
          read(SettingTexts.folderOf(file).resolve(expressions.read(tokens)));
        }
      }
      case "eval", "instance_eval", "load" ->
          call.unresolved(file.at(word.line()) + " runs Ruby code that may name more sources");
      default -> {}
    }
  }

  private static boolean startsArguments(ScriptTokens tokens) {
    if (tokens.skip("(")) {
      tokens.skipLineFeeds();
      return true;
    }
    return tokens.peek().isString() || tokens.peek().isWord() || tokens.peek().is(":");
  }

  private void defineGitSource(ScriptTokens tokens, RubyExpressions expressions, FileRef file) {
    if (!tokens.skip("(", ":") && !tokens.skip(":") && !tokens.skip("(")) {
      return;
    }
    ScriptToken name = tokens.next();
    tokens.skip(")");
    PartialString url = expressions.unknown(name.line());
    if (tokens.skip("{", "|") || tokens.skip("do", "|")) {
      Map<String, PartialString> scope = new HashMap<>(variables);
      scope.put(tokens.next().text(), PartialString.of(REPOSITORY));
      RubyExpressions body = new RubyExpressions(call, file, scope);
      tokens.skip("|");
      // The value of a block is that of its last line.
      for (tokens.skipLineFeeds(); !endsBlock(tokens.peek()); tokens.skipLineFeeds()) {
        url = body.read(tokens);
        while (!tokens.peek().endsStatement() && !endsBlock(tokens.peek())) {
          url = expressions.unknown(tokens.next().line());
        }
        tokens.skip(";");
      }
    }
    gitSources.put(name.text(), url.from("git_source in " + file.at(name.line())));
  }

  private static boolean endsBlock(ScriptToken token) {
    return token.isEnd() || token.is("}") || token.is("end");
  }

  private void add(ScriptToken key, PartialString value, FileRef file) {
    call.step();
    String origin = key.text() + " in " + file.at(key.line());
    PartialString pattern = gitSources.get(key.text());
    if (pattern == null) {
      sources.add(value.from(origin));
    } else {
      List<PartialString> around = pattern.split(REPOSITORY.charAt(0));
      PartialString url = around.get(0);
      if (around.size() > 1) {
        url = url.plus(value).plus(around.get(1));
      }
      if (around.size() > 2) {
        url = url.plus(PartialString.unknown("the rest of a git_source"));
      }
      repositories.add(url.from(origin));
    }
  }
}
