package dev.tarn.jdbc;

import static dev.tarn.testing.Queries.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How URLs are read. */
class ConnectionRequestTest {
  private static ConnectionRequest parse(String rest) {
    return ConnectionRequest.parse("jdbc:tarn:" + rest, null);
  }

  @Test
  void pathIsLiteralUnlessItIsAUri() {
    assertThat(parse("").warehouse()).isNull();
    assertThat(parse("my data/100%20+").warehouse()).isEqualTo(Path.of("my data/100%20+"));
    assertThat(parse("file:///my%20data/a%3Fb?x=1").warehouse()).isEqualTo(Path.of("/my data/a?b"));
  }

  @Test
  void serverHasADefaultPortAndAnOptionalDatabase() {
    assertThat(parse("//localhost").server()).hasToString("http://localhost:8765");
    assertThat(parse("//[::1]:9/sales?ssl=true").server()).hasToString("https://[::1]:9");
    assertThat(parse("//localhost/sales").database()).contains("sales");
    assertThat(parse("//localhost/").database()).isEmpty();
  }

  @Test
  void propertiesAreDecodedAndKeptOutOfTheShownUrl() {
    ConnectionRequest request = parse("w?password=a%26b=c%&zone=+02:00");
    assertThat(request.get(DriverProperty.PASSWORD)).isEqualTo("a&b=c%");
    assertThat(request.settings()).isEqualTo(Map.of("zone", "+02:00"));
    assertThat(request.publicUrl()).isEqualTo("jdbc:tarn:w");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "///folder",
        "//localhost:99999",
        "//localhost:x",
        "//me:secret@localhost",
        "w?flag",
        "localhost:8765",
        "127.0.0.1:8765/sales",
        "[::1]:8765",
        "me:secret@localhost:8765",
        "~/w",
        "mem:x;password=secret",
        "s3://bucket/w",
        "file://other/w"
      })
  void malformedUrlIsRefusedBeforeAnythingOpens(String rest) {
    assertThat(
            assertRefused(
                    Condition.CONNECTION_FAILED,
                    () -> DriverManager.getConnection("jdbc:tarn:" + rest))
                .getMessage())
        .contains("not valid")
        .doesNotContain("secret");
  }
}
