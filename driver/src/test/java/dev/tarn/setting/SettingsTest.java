package dev.tarn.setting;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.testing.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The table of settings, and the manual's copy of it. */
class SettingsTest {
  @Test
  void theManualListsEverySettingAsItIsDeclared() throws IOException {
    String table =
        Stream.of(Setting.values())
            .sorted(Comparator.comparing(Setting::key))
            .map(SettingsTest::row)
            .collect(joining("\n", "", "\n"));
    Path manual = Repository.ROOT.resolve("docs/settings.md");
    String expected =
        Files.readString(manual)
            .replaceFirst(
                "(?m)(^\\| `[a-z]+\\.[a-zA-Z.0-9_]+` .*\\R)+", Matcher.quoteReplacement(table));
    if (System.getProperty("rewrite") != null) {
      Files.writeString(manual, expected);
    }
    assertThat(manual)
        .as("The property `rewrite` updates the page")
        .content(StandardCharsets.UTF_8)
        .isEqualToNormalizingNewlines(expected)
        .contains("`spark.sql.ansi.enabled`");
  }

  @Test
  void everyDefaultIsValidAndNoSettingIsAlsoFixed() {
    for (Setting setting : Setting.values()) {
      assertThat(Settings.of(Map.of(setting.key(), setting.defaultValue())).get(setting))
          .isEqualTo(setting.defaultValue());
      assertThat(FixedSettings.defaultValue(setting.key())).as(setting.key()).isEmpty();
    }
  }

  @Test
  void aConnectionsPropertiesAreCheckedButMayBeStatic() {
    assertThat(Settings.of(Map.of("spark.sql.warehouse.dir", "here")).get(Setting.WAREHOUSE_DIR))
        .isEqualTo("here");
    assertThatThrownBy(() -> Settings.of(Map.of("spark.sql.ansi.enabled", "yes")))
        .hasMessageStartingWith("[INVALID_CONF_VALUE]");
    assertThatThrownBy(() -> Settings.of(Map.of("tarn.mistyped", "1")))
        .hasMessageContaining("`tarn.mistyped`");
  }

  @Test
  void everySettingOfSparksIsAcceptedAtItsDefault() throws IOException {
    Properties spark = new Properties();
    try (InputStream in = getClass().getResourceAsStream("spark-settings.properties")) {
      spark.load(in);
    }
    assertThat(spark).hasSizeGreaterThan(700);
    spark.forEach((key, value) -> Settings.of(Map.of((String) key, (String) value)));
  }

  @Test
  void everyAliasNamesASetting() {
    KeyTables.load("aliases.properties")
        .forEach(
            (alias, key) -> {
              assertThat(Spellings.standard(alias)).isEqualTo(key);
              assertThat(Setting.withKey(key).map(Setting::key).or(() -> FixedSettings.key(key)))
                  .contains(key);
            });
  }

  @Test
  void aConnectionsPropertiesMayUseAnySpellingButOnlyOneValue() {
    Settings settings = Settings.of(Map.of("ANSI_MODE", "false", "Tarn.Spark.Password", "p"));
    assertThat(settings.values())
        .isEqualTo(Map.of("spark.sql.ansi.enabled", "false", "tarn.spark.password", "p"));
    assertThatThrownBy(
            () -> Settings.of(Map.of("ansi_mode", "false", "spark.sql.ansi.enabled", "true")))
        .hasMessageContaining("two spellings");
  }

  @Test
  void resetReturnsToTheConnectionsOwnValue() {
    Settings initial = Settings.of(Map.of("a", "1"));
    assertThat(initial.with("a", "2").with("b", "3").reset("a", initial).reset("b", initial))
        .isEqualTo(initial);
  }

  @Test
  void substitutionExpandsValuesButRefusesACycleAndTheEnvironment() {
    Settings settings = Settings.of(Map.of("a", "$1${b}", "b", "\\", "loop", "${loop}"));
    assertThat(Substitution.apply("${a} ${hivevar:b} ${other:b}", settings))
        .isEqualTo("$1\\ \\ ${other:b}");
    assertThatThrownBy(() -> Substitution.apply("${loop}", settings))
        .hasMessageContaining("refers to itself");
    assertThatThrownBy(() -> Substitution.apply("${env:HOME}", settings))
        .hasMessageStartingWith("[NOT_SUPPORTED]");
  }

  private static String row(Setting setting) {
    String defaultValue =
        setting == Setting.TIME_ZONE
            ? "the JVM's"
            : setting.defaultValue().isEmpty() ? "none" : "`" + setting.defaultValue() + "`";
    List<String> choices = setting.choices();
    return "| `%s` | %s | %s | %s%s |"
        .formatted(
            setting.key(),
            defaultValue,
            setting.scope().name().toLowerCase(Locale.ROOT),
            setting.description(),
            choices.isEmpty() || choices.contains("true")
                ? ""
                : " One of " + String.join(", ", choices) + ".");
  }
}
