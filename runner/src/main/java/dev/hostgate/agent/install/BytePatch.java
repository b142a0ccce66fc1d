package dev.hostgate.agent.install;

import com.google.common.hash.Hashing;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.state.JsonBuilder;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.MyersDiff;
import org.eclipse.jgit.diff.Sequence;
import org.eclipse.jgit.diff.SequenceComparator;

/**
 * The edits that turn one file content into another. It holds none of the bytes that the two share,
 * so an agent's settings, which may contain keys, are not copied.
 *
 * @param digest the digest of the content to which the patch applies
 */
record BytePatch(String digest, List<Splice> splices) {
  /** Replaces a range with the bytes that {@code hex} encodes. */
  record Splice(int start, int end, String hex) {}

  static BytePatch between(byte[] from, byte[] to) {
    List<Splice> splices = new ArrayList<>();
    for (Edit edit : MyersDiff.INSTANCE.diff(new ByValue(), new Bytes(from), new Bytes(to))) {
      String hex = HexFormat.of().formatHex(to, edit.getBeginB(), edit.getEndB());
      splices.add(new Splice(edit.getBeginA(), edit.getEndA(), hex));
    }
    return new BytePatch(digest(from), splices);
  }

  /** Reads what {@link #json} wrote, and throws {@link NumberFormatException} if it is damaged. */
  static BytePatch of(DocumentNode json) {
    List<Splice> splices = new ArrayList<>();
    for (DocumentNode splice : json.itemsOf("splices")) {
      splices.add(
          new Splice(
              Integer.parseInt(splice.textOf("start")),
              Integer.parseInt(splice.textOf("end")),
              splice.textOf("hex")));
    }
    return new BytePatch(json.textOf("digest"), splices);
  }

  JsonBuilder json() {
    List<JsonBuilder> all = new ArrayList<>();
    for (Splice splice : splices) {
      all.add(
          new JsonBuilder()
              .with("start", splice.start)
              .with("end", splice.end)
              .with("hex", splice.hex));
    }
    return new JsonBuilder().with("digest", digest).with("splices", all);
  }

  /** Returns the content patched, or as it is if it is not the one that the patch was made for. */
  byte[] apply(byte[] content) {
    if (!digest.equals(digest(content))) {
      return content;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int at = 0;
    try {
      for (Splice splice : splices) {
        out.write(content, at, splice.start - at);
        out.writeBytes(HexFormat.of().parseHex(splice.hex));
        at = splice.end;
      }
      out.writeBytes(Arrays.copyOfRange(content, at, content.length));
    } catch (IndexOutOfBoundsException | IllegalArgumentException damaged) {
      return content;
    }
    return out.toByteArray();
  }

  private static String digest(byte[] content) {
    return Hashing.sha256().hashBytes(content).toString();
  }

  private static final class Bytes extends Sequence {
    private final byte[] content;

    Bytes(byte[] content) {
      this.content = content;
    }

    @Override
    public int size() {
      return content.length;
    }
  }

  private static final class ByValue extends SequenceComparator<Bytes> {
    @Override
    public boolean equals(Bytes one, int at, Bytes other, int otherAt) {
      return one.content[at] == other.content[otherAt];
    }

    @Override
    public int hash(Bytes bytes, int at) {
      return bytes.content[at];
    }
  }
}
