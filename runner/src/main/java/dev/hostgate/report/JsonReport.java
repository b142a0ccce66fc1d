package dev.hostgate.report;

import static dev.hostgate.document.JsonWriter.object;

import com.google.common.collect.Lists;
import dev.hostgate.Verdict;
import dev.hostgate.document.JsonWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a verdict as one line of JSON, without the line feed, in ASCII whatever the locale. */
public final class JsonReport {
  private JsonReport() {}

  /** Returns the verdict. The key {@code warnings} is there only if there are any. */
  public static String render(Verdict verdict, List<String> warnings) {
    Verdict.SyntaxError error = verdict.syntaxError();
    Map<String, @Nullable Object> top = object("decision", verdict.decision().label());
    top.put("reason", verdict.reason().label());
    top.put("message", verdict.message());
    top.put("hosts", Lists.transform(verdict.hosts(), JsonReport::host));
    top.put(
        "unresolved",
        Lists.transform(
            verdict.unresolved(),
            each -> at(each, object("program", each.program(), "why", each.why()))));
    top.put(
        "opaque",
        Lists.transform(verdict.opaque(), each -> at(each, object("program", each.program()))));
    top.put("syntaxError", error == null ? null : at(error, object("message", error.message())));
    if (!warnings.isEmpty()) {
      top.put("warnings", warnings);
    }
    return JsonWriter.line(top).strip();
  }

  /** Returns the answer to a request that could not be decided. */
  public static String error(String message) {
    return JsonWriter.line(object("error", message)).strip();
  }

  private static Object host(Verdict.Host host) {
    Map<String, @Nullable Object> fields = object("host", host.host(), "port", host.port());
    fields.putAll(object("status", host.status().label(), "entry", host.entry()));
    fields.putAll(object("program", host.program(), "via", host.via()));
    return at(host, fields);
  }

  private static Object at(Verdict.Located position, Map<String, @Nullable Object> fields) {
    fields.putAll(object("line", position.line(), "column", position.column()));
    return fields;
  }
}
