package dev.hostgate.network.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustStoreTest {
  @TempDir Path folder;

  private Path store(String name, String type, X509Certificate authority) throws Exception {
    KeyStore store = KeyStore.getInstance(type);
    store.load(null, null);
    store.setCertificateEntry("company", authority);
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, "password".toCharArray());
    }
    return file;
  }

  private static X509Certificate[] trusted(Map<String, String> environment) throws Exception {
    return ((X509TrustManager)
            TrustStore.of(environment, List.of()).managers().getTrustManagers()[0])
        .getAcceptedIssuers();
  }

  @Test
  void anAuthorityThatOnlyTheUsersJavaKnowsIsTrusted() throws Exception {
    X509Certificate authority = CertificateAuthority.shared().certificate();
    store("lib/security/cacerts", "JKS", authority);
    String options =
        "-Djavax.net.ssl.trustStorePassword=password -Djavax.net.ssl.trustStore="
            + store("own.p12", "PKCS12", authority);

    assertThat(trusted(Map.of())).isNotEmpty().doesNotContain(authority);
    assertThat(trusted(Map.of("JAVA_HOME", folder.toString()))).contains(authority);
    assertThat(trusted(Map.of("JAVA_TOOL_OPTIONS", options))).contains(authority);
  }
}
