package dev.hostgate.report;

import dev.hostgate.Hostgate;
import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.project.NestedProjects;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.settings.SettingsFlags;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;

/** Runs {@code check --batch}: one JSON request a line in, one answer a line out. */
public final class BatchCheck {
  /** Room for the largest command with every byte escaped, and for an environment. */
  static final int MAX_LINE_BYTES = 8 * Hostgate.MAX_COMMAND_BYTES;

  private final Path cwd;
  private final Map<String, String> environment;
  private final SettingsFlags flags;

  /**
   * Prepares a batch.
   *
   * @param cwd for requests without one of their own, and the base of a relative one
   * @param environment for requests without one of their own
   * @param flags the settings files and the entries of the command line
   */
  public BatchCheck(Path cwd, Map<String, String> environment, SettingsFlags flags) {
    this.cwd = cwd;
    this.environment = Map.copyOf(environment);
    this.flags = flags;
  }

  /** Answers every line up to the end of the input, flushing each answer before it reads on. */
  public void run(InputStream in, OutputStream out) throws IOException {
    byte[] chunk = new byte[1 << 16];
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
      int start = 0;
      for (int i = 0; i < count; i++) {
        if (chunk[i] == '\n') {
          keep(chunk, start, i, line);
          reply(line, out);
          line = new ByteArrayOutputStream();
          start = i + 1;
        }
      }
      keep(chunk, start, count, line);
    }
    if (line.size() > 0) {
      reply(line, out);
    }
  }

  /** Keeps one byte more than a line may have, which is enough to tell that it is too long. */
  private static void keep(byte[] chunk, int start, int end, ByteArrayOutputStream line) {
    int room = MAX_LINE_BYTES - line.size();
    if (room >= 0) {
      line.write(chunk, start, Math.min(end - start, room + 1));
    }
  }

  private void reply(ByteArrayOutputStream line, OutputStream out) throws IOException {
    String answer =
        line.size() > MAX_LINE_BYTES
            ? JsonReport.error("the request is larger than " + (MAX_LINE_BYTES >> 20) + " MiB")
            : answer(line.toByteArray());
    out.write((answer + "\n").getBytes(StandardCharsets.US_ASCII));
    out.flush();
  }

  private String answer(byte[] line) {
    try {
      BatchRequest request = BatchRequest.parse(line);
      PolicyContext policyContext =
          PolicyContext.open(
              request.cwd() == null ? cwd : cwd.resolve(request.cwd()),
              request.env() == null ? environment : request.env(),
              flags);
      policyContext = NestedProjects.addTo(policyContext, request.command());
      return JsonReport.render(
          CommandVerdicts.check(policyContext, request.command()), policyContext.warnings());
    } catch (BadRequestException | SettingsException e) {
      return JsonReport.error(String.valueOf(e.getMessage()));
    } catch (InvalidPathException e) {
      return JsonReport.error("\"cwd\" is not a usable path: " + e.getReason());
    } catch (RuntimeException e) {
      return JsonReport.error("internal error (" + e.getClass().getSimpleName() + ")");
    }
  }
}
