package dev.hostgate.tool.git.repository;

import com.google.common.primitives.Bytes;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jgit.errors.LargeObjectException;
import org.eclipse.jgit.internal.storage.dfs.DfsObjDatabase;
import org.eclipse.jgit.internal.storage.dfs.DfsOutputStream;
import org.eclipse.jgit.internal.storage.dfs.DfsPackDescription;
import org.eclipse.jgit.internal.storage.dfs.DfsReaderOptions;
import org.eclipse.jgit.internal.storage.dfs.DfsRepositoryDescription;
import org.eclipse.jgit.internal.storage.dfs.InMemoryRepository;
import org.eclipse.jgit.internal.storage.dfs.ReadableChannel;
import org.eclipse.jgit.internal.storage.pack.PackExt;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a repository's objects through the {@link Workspace}. JGit's own file repository would
 * start git to find its configuration and write files to time the disk, so only its reader of packs
 * is used.
 */
final class ObjectStore {
  /** JGit loads a pack's index whole. This is one of about 600,000 objects. */
  private static final int MAX_INDEX_BYTES = 16 << 20;

  private static final int MAX_OBJECT_BYTES = 1 << 20;
  private static final int MAX_PACKS = 100;

  private final Workspace disk;
  private final String folder;
  private final Map<ObjectId, byte[]> objects = new HashMap<>();
  private @Nullable Packs packs;

  /** Takes the path of the {@code objects} folder. */
  ObjectStore(Workspace disk, String folder) {
    this.disk = disk;
    this.folder = folder;
  }

  /** Returns an object's content. One that is missing, damaged or too large is an exception. */
  byte[] read(ObjectId id) throws IOException {
    byte[] content = objects.get(id);
    if (content == null) {
      String loose = folder + "/" + id.name().substring(0, 2) + "/" + id.name().substring(2);
      content = disk.kind(loose) == Workspace.Kind.FILE ? inflate(loose) : unpack(id);
      objects.put(id, content);
    }
    return content;
  }

  /** Returns the one object whose name starts with these hexadecimal digits. */
  ObjectId complete(String start) throws IOException {
    Set<ObjectId> found = new HashSet<>();
    for (String rest : disk.list(folder + "/" + start.substring(0, 2))) {
      String name = start.substring(0, 2) + rest;
      if (name.startsWith(start) && ObjectId.isId(name)) {
        found.add(ObjectId.fromString(name));
      }
    }
    try (ObjectReader reader = packs().newReader()) {
      found.addAll(reader.resolve(AbbreviatedObjectId.fromString(start)));
    }
    if (found.size() != 1) {
      throw new IOException("names no single object");
    }
    return found.iterator().next();
  }

  private byte[] inflate(String path) throws IOException {
    try (InputStream in = new InflaterInputStream(Channels.newInputStream(disk.open(path)))) {
      byte[] whole = in.readNBytes(MAX_OBJECT_BYTES);
      if (whole.length == MAX_OBJECT_BYTES) {
        throw new IOException("is too large");
      }
      return Arrays.copyOfRange(whole, Bytes.indexOf(whole, (byte) 0) + 1, whole.length);
    }
  }

  private byte[] unpack(ObjectId id) throws IOException {
    try (ObjectReader reader = packs().newReader()) {
      if (reader.getObjectSize(id, ObjectReader.OBJ_ANY) > MAX_OBJECT_BYTES) {
        throw new IOException("is too large");
      }
      return reader.open(id).getCachedBytes(MAX_OBJECT_BYTES);
    } catch (LargeObjectException large) {
      throw new IOException("is too large", large);
    }
  }

  private Packs packs() {
    if (packs == null) {
      packs = new Packs();
    }
    return packs;
  }

  /** The pack files, as a read-only database of JGit's storage-independent kind. */
  private final class Packs extends DfsObjDatabase {
    Packs() {
      super(new InMemoryRepository(new DfsRepositoryDescription(folder)), new DfsReaderOptions());
    }

    @Override
    protected List<DfsPackDescription> listPacks() throws IOException {
      List<DfsPackDescription> found = new ArrayList<>();
      long indexed = 0;
      for (String name : disk.list(folder + "/pack")) {
        if (name.endsWith(".idx") && found.size() < MAX_PACKS) {
          long size;
          try (SeekableByteChannel index = disk.open(folder + "/pack/" + name)) {
            size = index.size();
          }
          if (indexed + size <= MAX_INDEX_BYTES) {
            indexed += size;
            DfsPackDescription pack =
                new DfsPackDescription(
                    getRepository().getDescription(),
                    StringUtils.substringBeforeLast(name, "."),
                    PackSource.GC);
            pack.addFileExt(PackExt.PACK);
            pack.addFileExt(PackExt.INDEX);
            found.add(pack);
          }
        }
      }
      return found;
    }

    @Override
    protected ReadableChannel openFile(DfsPackDescription pack, PackExt kind) throws IOException {
      return new PackChannel(disk.open(folder + "/pack/" + pack.getFileName(kind)));
    }

    @Override
    protected DfsPackDescription newPack(PackSource source) throws IOException {
      throw new IOException("the database is read-only");
    }

    @Override
    protected DfsOutputStream writeFile(DfsPackDescription pack, PackExt kind) throws IOException {
      throw new IOException("the database is read-only");
    }

    @Override
    protected void commitPackImpl(
        Collection<DfsPackDescription> added, @Nullable Collection<DfsPackDescription> replaced)
        throws IOException {
      throw new IOException("the database is read-only");
    }

    @Override
    protected void rollbackPack(Collection<DfsPackDescription> added) {
      // No pack is ever begun.
    }

    @Override
    public long getApproximateObjectCount() {
      return -1;
    }
  }

  private record PackChannel(SeekableByteChannel file) implements ReadableChannel {
    @Override
    public int read(ByteBuffer buffer) throws IOException {
      return file.read(buffer);
    }

    @Override
    public long position() throws IOException {
      return file.position();
    }

    @Override
    public void position(long position) throws IOException {
      file.position(position);
    }

    @Override
    public long size() throws IOException {
      return file.size();
    }

    @Override
    public int blockSize() {
      return 0;
    }

    @Override
    public void setReadAheadBytes(int bytes) {
      // The kernel reads ahead.
    }

    @Override
    public boolean isOpen() {
      return file.isOpen();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
