package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.files.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BrowserTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theTokenReachesTheBrowserThroughAPrivatePage(@TempDir Path folder) throws IOException {
    URI address = URI.create("http://127.0.0.1:7420/?token=secret");

    Path page = Browser.pageLeadingTo(address, new Workspace(folder));

    assertThat(page).content().contains("url=" + address);
    assertThat(page.toString()).doesNotContain("secret");
    assertThat(Files.getPosixFilePermissions(page))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }
}
