package dev.hostgate.report;

/**
 * The colour of a piece of a report. If two underlines overlap, the colour that is listed first
 * wins.
 */
enum ReportColour {
  BAD("1;31"),
  WARNING("1;33"),
  GOOD("1;32"),
  NOTICE("36"),
  STRONG("1"),
  FAINT("2");

  private final String code;

  ReportColour(String code) {
    this.code = code;
  }

  String paint(String text, boolean colour) {
    return colour && !text.isEmpty() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
