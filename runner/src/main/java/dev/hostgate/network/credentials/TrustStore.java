package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import org.jspecify.annotations.Nullable;

/**
 * The authorities that the user trusts. A real server is checked against them, and the sandbox gets
 * them together with hostgate's own.
 */
public final class TrustStore {
  /** Each names a file of certificates for some runtime. */
  private static final List<String> FILE_VARIABLES =
      List.of(
          "SSL_CERT_FILE",
          "CURL_CA_BUNDLE",
          "GIT_SSL_CAINFO",
          "NODE_EXTRA_CA_CERTS",
          "npm_config_cafile",
          "REQUESTS_CA_BUNDLE",
          "PIP_CERT",
          "CARGO_HTTP_CAINFO",
          "AWS_CA_BUNDLE",
          "DENO_CERT");

  /** Those of Debian and Alpine, Fedora, SUSE, and macOS. */
  private static final List<String> SYSTEM_FILES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");

  /** A file may hold keys too, which must not get into the sandbox. */
  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");

  /**
   * The last store is cached, since reading a few hundred certificates is the slowest part of a
   * run's start.
   */
  private static @Nullable TrustStore last;

  private final List<String> versions;
  private final TrustManagerFactory managers;
  private final String bundle;
  private final byte[] javaStore;

  private TrustStore(List<String> versions, List<File> files, JavaTrustStores java)
      throws GeneralSecurityException, IOException {
    this.versions = versions;
    managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    Set<X509Certificate> roots = new LinkedHashSet<>();
    present(java.files()).forEach(file -> roots.addAll(java.authoritiesIn(file)));
    // The texts stay as they are, so that a command also gets those that Java cannot read.
    Set<String> texts = new LinkedHashSet<>();
    if (systemFile().isEmpty()) {
      for (X509Certificate root : roots) {
        texts.add(textOf(root));
      }
    }
    for (File file : files) {
      CERTIFICATE
          .matcher(Files.readString(file.toPath(), ISO_8859_1))
          .results()
          .forEach(found -> texts.add(found.group() + "\n"));
    }
    addReadable(texts, roots);
    managers.init(storeOf(roots));
    X509Certificate own = CertificateAuthority.shared().certificate();
    roots.add(own);
    bundle = String.join("", texts) + textOf(own);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    storeOf(roots).store(bytes, "changeit".toCharArray());
    javaStore = bytes.toByteArray();
  }

  /** {@code more} are the files that tools' own settings name. */
  static synchronized TrustStore of(Map<String, String> environment, List<Path> more)
      throws GeneralSecurityException, IOException {
    List<File> files = new ArrayList<>();
    systemFile().ifPresent(files::add);
    FILE_VARIABLES.forEach(name -> files.add(new File(environment.getOrDefault(name, ""))));
    for (String folder : Splitter.on(':').split(environment.getOrDefault("SSL_CERT_DIR", ""))) {
      Collections.addAll(
          files, Objects.requireNonNullElse(new File(folder).listFiles(), new File[0]));
    }
    more.forEach(path -> files.add(path.toFile()));
    JavaTrustStores java = new JavaTrustStores(environment);
    List<File> present = present(files);
    List<String> versions =
        Stream.concat(present.stream(), present(java.files()).stream())
            .map(file -> file + " " + file.lastModified() + " " + file.length())
            .toList();
    if (last == null || !last.versions.equals(versions)) {
      last = new TrustStore(versions, present, java);
    }
    return last;
  }

  private static List<File> present(List<File> files) {
    return files.stream()
        .filter(file -> file.isAbsolute() && file.isFile() && file.canRead())
        .distinct()
        .toList();
  }

  private static Optional<File> systemFile() {
    return SYSTEM_FILES.stream().map(File::new).filter(File::isFile).findFirst();
  }

  private static String textOf(X509Certificate certificate)
      throws CertificateException, IOException {
    StringWriter text = new StringWriter();
    try (PemWriter pem = new PemWriter(text)) {
      pem.writeObject(new PemObject("CERTIFICATE", certificate.getEncoded()));
    }
    return text.toString();
  }

  private static void addReadable(Set<String> texts, Set<X509Certificate> roots)
      throws CertificateException {
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    for (String text : texts) {
      try {
        roots.add(
            (X509Certificate)
                factory.generateCertificate(new ByteArrayInputStream(text.getBytes(ISO_8859_1))));
      } catch (CertificateException unreadable) {
        // A server that needs it gets a note that it is not trusted.
      }
    }
  }

  /** Every Java reads the certificates of this format, and without its password. */
  private static KeyStore storeOf(Set<X509Certificate> roots)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (X509Certificate root : roots) {
      store.setCertificateEntry("root" + store.size(), root);
    }
    return store;
  }

  TrustManagerFactory managers() {
    return managers;
  }

  /** Writes the sandbox's files into a folder, and returns the variables that lead to them. */
  Map<String, String> publishIn(
      Path folder, SandboxPolicyBuilder policyBuilder, Map<String, String> commandEnvironment)
      throws IOException {
    Path pem = Files.writeString(folder.resolve("certificates.pem"), bundle);
    // GnuTLS, and so wget, reads no variable.
    systemFile()
        .ifPresent(
            file ->
                policyBuilder.replacing(file.toPath(), bundle, SandboxPolicyBuilder.CERTIFICATES));
    Path jks = Files.write(folder.resolve("certificates.jks"), javaStore);
    Map<String, String> variables = new TreeMap<>();
    FILE_VARIABLES.forEach(name -> variables.put(name, pem.toString()));
    String options =
        "-Djavax.net.ssl.trustStoreType=JKS -Djavax.net.ssl.trustStorePassword=changeit -Djavax.net.ssl.trustStore="
            + jks;
    variables.put(
        JavaTrustStores.VARIABLE,
        (commandEnvironment.getOrDefault(JavaTrustStores.VARIABLE, "") + " " + options).strip());
    return variables;
  }

  /** Tells whether a variable is one that {@link #publishIn} sets. */
  public static boolean isVariable(String name) {
    return FILE_VARIABLES.contains(name) || name.equals(JavaTrustStores.VARIABLE);
  }
}
