package dev.hostgate.sandbox.guard.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/** One entry of an index: the file's stat data, its blob's id, its flags and its name. */
final class IndexEntry {
  static final int STAT_BYTES = 40;
  static final int EXTENDED = 0x4000;
  static final int NAME_LENGTH = 0xFFF;

  private static final int ASSUME_UNCHANGED = 0x8000;
  private static final int STAGE = 0x3000;
  private static final int SKIP_WORKTREE = 0x4000;

  private static final int CTIME_AT = 0;
  private static final int MTIME_AT = 8;
  private static final int DEVICE_AT = 16;
  private static final int INODE_AT = 20;
  private static final int MODE_AT = 24;
  private static final int USER_AT = 28;
  private static final int GROUP_AT = 32;
  private static final int SIZE_AT = 36;

  private static final int FILE_TYPE = 0xF000;
  private static final int SUBMODULE = 0xE000;

  private final byte[] statAndId;
  private final String name;
  private int flags;
  private int extendedFlags;
  private boolean statIsCopied;

  IndexEntry(byte[] statAndId, int flags, int extendedFlags, String name) {
    this.statAndId = statAndId;
    this.flags = flags;
    this.extendedFlags = extendedFlags;
    this.name = name;
  }

  /** Returns the name with one character for each byte, which sorts as git sorts. */
  String name() {
    return name;
  }

  String path() {
    return new String(name.getBytes(ISO_8859_1), UTF_8);
  }

  int stage() {
    return (flags & STAGE) >> 12;
  }

  boolean hasId(byte[] id) {
    return Arrays.equals(statAndId, STAT_BYTES, statAndId.length, id, 0, id.length);
  }

  boolean isExtended() {
    return extendedFlags != 0;
  }

  boolean isSkipped() {
    return (flags & ASSUME_UNCHANGED) != 0 && (extendedFlags & SKIP_WORKTREE) != 0;
  }

  void setSkipped(boolean skipped) {
    flags = skipped ? flags | ASSUME_UNCHANGED : flags & ~ASSUME_UNCHANGED;
    extendedFlags = skipped ? extendedFlags | SKIP_WORKTREE : extendedFlags & ~SKIP_WORKTREE;
  }

  void copyStat(Path file) throws IOException {
    Map<String, Object> stat =
        Files.readAttributes(
            file, "unix:ctime,lastModifiedTime,dev,ino,uid,gid,size", LinkOption.NOFOLLOW_LINKS);
    putTime(CTIME_AT, Objects.requireNonNull(stat.get("ctime")));
    putTime(MTIME_AT, Objects.requireNonNull(stat.get("lastModifiedTime")));
    Map.of("dev", DEVICE_AT, "ino", INODE_AT, "uid", USER_AT, "gid", GROUP_AT, "size", SIZE_AT)
        .forEach(
            (field, at) -> put(at, ((Number) Objects.requireNonNull(stat.get(field))).intValue()));
    statIsCopied = true;
  }

  boolean hasStat(Path file) throws IOException {
    IndexEntry fresh = new IndexEntry(statAndId.clone(), flags, extendedFlags, name);
    fresh.copyStat(file);
    return Arrays.equals(statAndId, CTIME_AT, DEVICE_AT, fresh.statAndId, CTIME_AT, DEVICE_AT)
        && Arrays.equals(statAndId, SIZE_AT, STAT_BYTES, fresh.statAndId, SIZE_AT, STAT_BYTES);
  }

  void forgetStat() {
    Arrays.fill(statAndId, 0, MODE_AT, (byte) 0);
    Arrays.fill(statAndId, USER_AT, STAT_BYTES, (byte) 0);
  }

  /** Whole seconds count, because git may have been built to compare no more. */
  void smudgeIfModifiedSince(long second) {
    ByteBuffer stat = ByteBuffer.wrap(statAndId);
    boolean racy = Integer.toUnsignedLong(stat.getInt(MTIME_AT)) >= second;
    boolean submodule = (stat.getInt(MODE_AT) & FILE_TYPE) == SUBMODULE;
    if (racy && !submodule && !isSkipped() && !statIsCopied) {
      put(SIZE_AT, 0);
    }
  }

  /** Returns all that precedes the name in the file. */
  byte[] head() {
    ByteBuffer head = ByteBuffer.allocate(statAndId.length + (isExtended() ? 4 : 2)).put(statAndId);
    if (isExtended()) {
      head.putShort((short) (flags | EXTENDED)).putShort((short) extendedFlags);
    } else {
      head.putShort((short) (flags & ~EXTENDED));
    }
    return head.array();
  }

  private void putTime(int at, Object time) {
    Instant instant = ((FileTime) time).toInstant();
    ByteBuffer.wrap(statAndId, at, Long.BYTES)
        .putInt((int) instant.getEpochSecond())
        .putInt(instant.getNano());
  }

  private void put(int at, int value) {
    ByteBuffer.wrap(statAndId).putInt(at, value);
  }
}
