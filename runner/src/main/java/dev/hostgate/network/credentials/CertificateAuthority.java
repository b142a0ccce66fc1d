package dev.hostgate.network.credentials;

import dev.hostgate.net.HostNames;
import dev.hostgate.settings.CredentialSettings;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Issues the certificates that sandboxed commands are shown for hosts with a lent credential. Its
 * key exists only in this JVM's memory, and only those commands trust it.
 */
final class CertificateAuthority {
  private static final int KEY_BITS = 256;
  private static final int SERIAL_BITS = 120;
  private static final Duration CLOCK_SKEW = Duration.ofDays(1);
  private static final Duration LIFETIME = Duration.ofDays(365);
  private static @Nullable CertificateAuthority shared;

  private final X500Name name = new X500Name("O=hostgate,CN=hostgate sandbox CA");
  private final KeyPair keys;
  private final KeyPair hostKeys;
  private final X509Certificate certificate;
  private final Map<String, X509Certificate> issued = new HashMap<>();

  private CertificateAuthority() throws GeneralSecurityException, IOException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(KEY_BITS);
    keys = generator.generateKeyPair();
    hostKeys = generator.generateKeyPair();
    certificate =
        sign(
            keys,
            begin(name, keys, name, keys)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
  }

  static synchronized CertificateAuthority shared() throws GeneralSecurityException, IOException {
    if (shared == null) {
      shared = new CertificateAuthority();
    }
    return shared;
  }

  X509Certificate certificate() {
    return certificate;
  }

  /** Starts the context of a server that has the host's name. */
  synchronized SslContextBuilder serverFor(String host)
      throws GeneralSecurityException, IOException {
    X509Certificate own = issued.get(host);
    if (own == null) {
      List<String> hosts =
          CredentialSettings.isSameHost(host, "localhost")
              ? List.of("localhost", "127.0.0.1", "::1")
              : List.of(host);
      GeneralName[] names =
          hosts.stream()
              .map(
                  one ->
                      new GeneralName(
                          HostNames.isAddress(one) ? GeneralName.iPAddress : GeneralName.dNSName,
                          one))
              .toArray(GeneralName[]::new);
      own =
          sign(
              keys,
              begin(name, keys, new X500Name("O=hostgate"), hostKeys)
                  .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                  .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                  .addExtension(
                      Extension.extendedKeyUsage,
                      false,
                      new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                  .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names)));
      issued.put(host, own);
    }
    return SslContextBuilder.forServer(hostKeys.getPrivate(), own);
  }

  /** Starts a certificate with both key identifiers, which Python's strict checks require. */
  @SuppressWarnings("JavaUtilDate") // The library takes no other.
  private static X509v3CertificateBuilder begin(
      X500Name issuer, KeyPair issuerKeys, X500Name subject, KeyPair subjectKeys)
      throws GeneralSecurityException, IOException {
    Instant now = Instant.now();
    JcaX509ExtensionUtils identifiers = new JcaX509ExtensionUtils();
    return new JcaX509v3CertificateBuilder(
            issuer,
            new BigInteger(SERIAL_BITS, new SecureRandom()).setBit(SERIAL_BITS),
            Date.from(now.minus(CLOCK_SKEW)),
            Date.from(now.plus(LIFETIME)),
            subject,
            subjectKeys.getPublic())
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            identifiers.createSubjectKeyIdentifier(subjectKeys.getPublic()))
        .addExtension(
            Extension.authorityKeyIdentifier,
            false,
            identifiers.createAuthorityKeyIdentifier(issuerKeys.getPublic()));
  }

  private static X509Certificate sign(KeyPair issuerKeys, X509v3CertificateBuilder unsigned)
      throws GeneralSecurityException {
    try {
      return new JcaX509CertificateConverter()
          .getCertificate(
              unsigned.build(
                  new JcaContentSignerBuilder("SHA256withECDSA").build(issuerKeys.getPrivate())));
    } catch (OperatorCreationException e) {
      throw new GeneralSecurityException(e);
    }
  }
}
