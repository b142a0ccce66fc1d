package dev.hostgate.network.credentials;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The certificate authorities that the user's Java trusts. A company's authority is often only in
 * these files.
 */
final class JavaTrustStores {
  static final String VARIABLE = "JAVA_TOOL_OPTIONS";

  private final List<File> files = new ArrayList<>();
  private final String password;

  JavaTrustStores(Map<String, String> environment) {
    for (String home : homes(environment)) {
      for (String name : List.of("jssecacerts", "cacerts")) {
        files.add(new File(home + "/lib/security/" + name));
        files.add(new File(home + "/jre/lib/security/" + name));
      }
    }
    String options = environment.getOrDefault(VARIABLE, "");
    files.add(new File(property(options, "trustStore")));
    password = property(options, "trustStorePassword");
  }

  /** Where hostgate runs on a runtime of its own, the launcher says which Java is the user's. */
  private static List<String> homes(Map<String, String> environment) {
    List<String> homes = new ArrayList<>();
    homes.add(System.getProperty("java.home"));
    homes.add(environment.getOrDefault("JAVA_HOME", ""));
    try {
      Path program = Path.of(System.getProperty("hostgate.userJava", "")).toRealPath();
      if (program.endsWith("bin/java")) {
        homes.add(program.resolve("../..").normalize().toString());
      }
    } catch (IOException removed) {
      // Its authorities are gone with it.
    }
    return homes;
  }

  private static String property(String options, String name) {
    return Pattern.compile("-Djavax\\.net\\.ssl\\." + name + "=(\\S*)")
        .matcher(options)
        .results()
        .map(found -> found.group(1))
        .reduce("", (earlier, later) -> later);
  }

  /** Returns the trust stores, some of which may not exist. */
  List<File> files() {
    return files;
  }

  /** Returns the authorities in one of the files, or none if it cannot be read. */
  List<X509Certificate> authoritiesIn(File file) {
    List<X509Certificate> found = new ArrayList<>();
    KeyStore store;
    try {
      try {
        store = KeyStore.getInstance(file, password.toCharArray());
      } catch (IOException otherPassword) {
        store = KeyStore.getInstance(file, (char[]) null);
      }
      for (String alias : Collections.list(store.aliases())) {
        if (store.getCertificate(alias) instanceof X509Certificate certificate) {
          found.add(certificate);
        }
      }
    } catch (IOException | GeneralSecurityException unreadable) {
      // A server that needs it gets a note that it is not trusted.
    }
    return found;
  }
}
