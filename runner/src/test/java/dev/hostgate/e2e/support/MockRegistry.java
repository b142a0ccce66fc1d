package dev.hostgate.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Has the test network serve one package, named tiny, for each of several package managers. */
public final class MockRegistry {
  private final Path scratch;
  private final Path served;
  private final String address;

  public MockRegistry(Path scratch, Path served) throws Exception {
    this(scratch, served, "registry.test");
  }

  public MockRegistry(Path scratch, Path served, String address) throws Exception {
    this.address = address;
    this.scratch = scratch;
    this.served = served;
    addNpm();
    addPython();
    addCargo();
    addGo();
    put(
        "/maven/test/tiny/1/tiny-1.pom",
        "<project><modelVersion>4.0.0</modelVersion><groupId>test</groupId><artifactId>tiny"
            + "</artifactId><version>1</version><packaging>pom</packaging></project>");
  }

  public String address() {
    return address;
  }

  public String url(String path) {
    return "http://" + address() + path;
  }

  private void put(String path, String text) throws IOException {
    put(path, text.getBytes(UTF_8));
  }

  private void put(String path, byte[] bytes) throws IOException {
    Path file = Path.of(served + path + (path.endsWith("/") ? "index.html" : ""));
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
  }

  private void addNpm() throws Exception {
    String manifest = "\"name\": \"tiny\", \"version\": \"1.0.0\"";
    put(
        "/npm/tiny.tgz",
        tar(
            "package",
            Map.of("package.json", "{" + manifest + "}", "index.js", "console.log(42)")));
    put(
        "/npm/tiny",
        """
        {"name": "tiny", "dist-tags": {"latest": "1.0.0"},
         "versions": {"1.0.0": {%s, "dist": {"tarball": "%s"}}}}
        """
            .formatted(manifest, url("/npm/tiny.tgz")));
  }

  private void addPython() throws IOException {
    String wheel = "tiny-1-py3-none-any.whl";
    put("/simple/tiny/", "<!DOCTYPE html><a href=\"/" + wheel + "\">" + wheel + "</a>");
    put(
        "/" + wheel,
        zip(
            Map.of(
                "tiny.py", "print(42)",
                "tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n",
                "tiny-1.dist-info/WHEEL",
                    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
                "tiny-1.dist-info/RECORD", "")));
  }

  private void addCargo() throws Exception {
    byte[] crate =
        tar(
            "tiny-1.0.0",
            Map.of(
                "Cargo.toml", "[package]\nname = \"tiny\"\nversion = \"1.0.0\"\n",
                "src/lib.rs", "pub const ANSWER: u8 = 42;"));
    put("/crates/tiny/1.0.0/download", crate);
    put("/cargo/config.json", "{\"dl\": \"" + url("/crates") + "\"}");
    put(
        "/cargo/ti/ny/tiny",
        "{\"name\": \"tiny\", \"vers\": \"1.0.0\", \"deps\": [], \"features\": {}, \"cksum\": \"%s\"}"
            .formatted(Hashing.sha256().hashBytes(crate)));
  }

  private void addGo() throws IOException {
    String version = "/go/a.test/tiny/@v/v1.0.0";
    String module = "module a.test/tiny\n";
    put("/go/a.test/tiny/@v/list", "v1.0.0\n");
    put(version + ".info", "{\"Version\": \"v1.0.0\"}");
    put(version + ".mod", module);
    String top = "a.test/tiny@v1.0.0/";
    put(version + ".zip", zip(Map.of(top + "go.mod", module, top + "a.go", "package tiny")));
  }

  private byte[] tar(String top, Map<String, String> content) throws Exception {
    Path folder = Files.createTempDirectory(scratch, "package");
    for (Map.Entry<String, String> file : content.entrySet()) {
      Path path = folder.resolve(top).resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    Process tar = new ProcessBuilder("tar", "czf", "out", top).directory(folder.toFile()).start();
    assertThat(tar.waitFor()).isZero();
    return Files.readAllBytes(folder.resolve("out"));
  }

  private static byte[] zip(Map<String, String> content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> file : content.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
