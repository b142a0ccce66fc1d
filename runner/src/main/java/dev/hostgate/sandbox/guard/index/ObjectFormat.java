package dev.hostgate.sandbox.guard.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash function of a repository. */
enum ObjectFormat {
  SHA1("SHA-1", 20),
  SHA256("SHA-256", 32);

  private final String algorithm;
  private final int length;

  ObjectFormat(String algorithm, int length) {
    this.algorithm = algorithm;
    this.length = length;
  }

  static ObjectFormat of(boolean sha256) {
    return sha256 ? SHA256 : SHA1;
  }

  int length() {
    return length;
  }

  /** Returns the hash of the first {@code count} bytes. */
  byte[] checksum(byte[] bytes, int count) {
    MessageDigest digest = newDigest();
    digest.update(bytes, 0, count);
    return digest.digest();
  }

  byte[] blobId(byte[] content) {
    MessageDigest digest = newDigest();
    digest.update(("blob " + content.length + "\0").getBytes(US_ASCII));
    return digest.digest(content);
  }

  private MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has " + algorithm, e);
    }
  }
}
