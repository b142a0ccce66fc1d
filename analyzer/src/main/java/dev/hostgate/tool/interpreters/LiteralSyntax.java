package dev.hostgate.tool.interpreters;

import com.google.common.base.Splitter;
import java.util.List;

/** The languages that are not parsed, and what they differ in as far as finding URLs goes. */
enum LiteralSyntax {
  /** Julia too. */
  R("#", "'\"`", "+"),
  PERL("#", "'\"`", "."),
  PHP("// #", "'\"`", "."),
  LUA("--", "'\"", "..");

  private final String comments;
  private final String quotes;
  private final String concatenation;

  LiteralSyntax(String comments, String quotes, String concatenation) {
    this.comments = comments;
    this.quotes = quotes;
    this.concatenation = concatenation;
  }

  List<String> lineComments() {
    return Splitter.on(' ').splitToList(comments);
  }

  boolean hasBlockComments() {
    return comments.contains("//");
  }

  boolean isQuote(char c) {
    return quotes.indexOf(c) >= 0;
  }

  String concatenation() {
    return concatenation;
  }
}
