package dev.hostgate.call;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.cli.Cli;
import dev.hostgate.cli.ScriptedLauncher;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InvocationTest {
  @ParameterizedTest
  @ValueSource(strings = {"uninstall claude", "net open", "trust", "run curl${IFS}a.test"})
  void theServerHandsBackWhatCouldChangeSettings(String call, @TempDir Path home) {
    List<String> environment = List.of("HOME=" + home, "XDG_RUNTIME_DIR=" + home);
    Invocation shared =
        ScriptedLauncher.call(home, 0b111, List.of(call.split(" ")), environment, true);
    OutputStream nowhere = OutputStream.nullOutputStream();
    Cli cli =
        new Cli(shared, new ScriptedLauncher(), InputStream.nullInputStream(), nowhere, nowhere);

    assertThatThrownBy(cli::execute).isInstanceOf(NeedsOwnJvmException.class);
  }
}
