package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.ByteStreams;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.probe.SandboxUnavailableException;
import dev.hostgate.sandbox.probe.TrustedPrograms;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a repository's commits with git. It uses only commands that run no hook, filter or other
 * program of the repository's choosing, and lets them fetch nothing.
 */
public final class GitHistory {
  private static final String LINK_MODE = "120000";

  private final String git;
  private final Path root;

  public GitHistory(PolicyContext policyContext, Path root) throws IOException {
    try {
      this.git = TrustedPrograms.of(policyContext, root).helper("git", "git");
    } catch (SandboxUnavailableException e) {
      throw new IOException(e.getMessage(), e);
    }
    this.root = root;
  }

  /** Returns a file as the last commit has it, or null. */
  public byte @Nullable [] committed(String path) throws IOException {
    return output("cat-file", "blob", "HEAD:./" + path);
  }

  /**
   * Returns the commit at which the checked-out branch left a revision, or else that revision's
   * own, as in a shallow clone. Null if there is no such revision.
   */
  public @Nullable String forkPoint(String revision) throws IOException {
    byte[] named = output("rev-parse", "--verify", "--end-of-options", revision + "^{commit}");
    if (named == null) {
      return null;
    }
    String commit = new String(named, UTF_8).strip();
    byte[] common = output("merge-base", commit, "HEAD");
    return common == null ? commit : new String(common, UTF_8).strip();
  }

  /** Writes a commit's files into an empty folder. All are tracked, so no .gitignore applies. */
  public void extract(String commit, Path folder) throws IOException {
    byte[] listing = output("ls-tree", "-r", "-z", commit);
    if (listing == null) {
      throw new IOException("git cannot list the commit " + commit);
    }
    Map<Path, Path> links = new LinkedHashMap<>();
    Process reader = start("cat-file", "--batch");
    try (OutputStream requests = reader.getOutputStream();
        InputStream blobs = reader.getInputStream()) {
      for (String entry : Splitter.on('\0').omitEmptyStrings().split(new String(listing, UTF_8))) {
        List<String> fields =
            Splitter.on(' ').splitToList(StringUtils.substringBefore(entry, '\t'));
        Path file = folder.resolve(StringUtils.substringAfter(entry, '\t')).normalize();
        if (!fields.get(1).equals("blob")
            || !file.startsWith(folder)
            // Names that are not UTF-8 cannot be told apart, and lint opens none of them.
            || entry.contains("\uFFFD")
            || file.endsWith(".gitignore")) {
          continue;
        }
        requests.write((fields.get(2) + "\n").getBytes(UTF_8));
        requests.flush();
        InputStream content = ByteStreams.limit(blobs, size(blobs, folder.relativize(file)));
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        if (fields.get(0).equals(LINK_MODE)) {
          links.put(file, Path.of(new String(content.readAllBytes(), UTF_8)));
        } else {
          try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            content.transferTo(out);
          }
        }
        blobs.skipNBytes(1);
      }
    }
    // Lint leaves this folder out unless it is tracked.
    Files.writeString(folder.resolve(".gitignore"), "!node_modules\n", UTF_8);
    // They come last, so that nothing is written through one.
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Files.createSymbolicLink(link.getKey(), link.getValue());
    }
  }

  /** Reads the line that comes before an object: its name, its type and its size. */
  private static long size(InputStream blobs, Path file) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = blobs.read(); next >= 0 && next != '\n'; next = blobs.read()) {
      line.append((char) next);
    }
    String size = StringUtils.substringAfter(line.toString(), " blob ");
    if (size.isEmpty()) {
      throw new IOException("this clone lacks the base's " + file + ": clone it without --filter");
    }
    return Long.parseLong(size);
  }

  private byte @Nullable [] output(String... arguments) throws IOException {
    Process process = start(arguments);
    try (InputStream in = process.getInputStream()) {
      byte[] output = in.readAllBytes();
      return process.onExit().join().exitValue() == 0 ? output : null;
    }
  }

  private Process start(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(git, "-c", "core.fsmonitor=false"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
    builder.environment().put("GIT_ALLOW_PROTOCOL", "none");
    return builder.redirectError(Redirect.DISCARD).start();
  }
}
