package dev.hostgate.network.credentials.ssh;

import java.io.IOException;
import java.math.BigInteger;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA384Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.Ed25519Signer;
import org.bouncycastle.crypto.signers.RSADigestSigner;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.bouncycastle.crypto.util.OpenSSHPublicKeyUtil;
import org.jspecify.annotations.Nullable;

/** Checks a signature of a host or of its authority. One that rests on SHA-1 is never valid. */
final class SshSignatures {
  private SshSignatures() {}

  static boolean isValid(SshKey key, byte[] data, byte[] signature) {
    try {
      WireReader in = new WireReader(signature);
      String algorithm = in.text();
      byte[] value = in.string();
      in.end();
      Signer verifier = verifier(algorithm);
      if (verifier == null
          || !key.type().equals(algorithm.startsWith("rsa-") ? "ssh-rsa" : algorithm)) {
        return false;
      }
      verifier.init(false, OpenSSHPublicKeyUtil.parsePublicKey(key.blob()));
      verifier.update(data, 0, data.length);
      return verifier.verifySignature(algorithm.startsWith("ecdsa-") ? asDer(value) : value);
    } catch (IOException | RuntimeException malformed) {
      // Bouncy Castle has several unchecked exceptions for a key or number that is out of range.
      return false;
    }
  }

  private static @Nullable Signer verifier(String algorithm) {
    return switch (algorithm) {
      case "ssh-ed25519" -> new Ed25519Signer();
      case "rsa-sha2-256" -> new RSADigestSigner(new SHA256Digest());
      case "rsa-sha2-512" -> new RSADigestSigner(new SHA512Digest());
      case "ecdsa-sha2-nistp256" -> ecdsa(new SHA256Digest());
      case "ecdsa-sha2-nistp384" -> ecdsa(new SHA384Digest());
      case "ecdsa-sha2-nistp521" -> ecdsa(new SHA512Digest());
      default -> null;
    };
  }

  private static Signer ecdsa(Digest digest) {
    return new DSADigestSigner(new ECDSASigner(), digest);
  }

  /** The verifier checks both numbers against the curve's order. */
  private static byte[] asDer(byte[] value) throws IOException {
    WireReader in = new WireReader(value);
    BigInteger r = new BigInteger(in.string());
    BigInteger s = new BigInteger(in.string());
    in.end();
    return StandardDSAEncoding.INSTANCE.encode(null, r, s);
  }
}
