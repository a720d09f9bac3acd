package dev.tarn.setting;

import java.time.ZoneId;

/** Every setting that Tarn acts on. The driver's property list and the manual derive from this. */
public enum Setting {
  ANSI_ENABLED(
      "spark.sql.ansi.enabled",
      "true",
      "Whether overflow, division by zero and bad casts are errors."),
  CASE_SENSITIVE(
      "spark.sql.caseSensitive",
      "false",
      "Whether column names that differ by case are different."),
  DOUBLE_QUOTED_IDENTIFIERS(
      "spark.sql.ansi.doubleQuotedIdentifiers",
      "false",
      "Whether double quotes make a name and not a string."),
  TIME_ZONE(
      "spark.sql.session.timeZone",
      ZoneId.systemDefault().getId(),
      "The zone in which TIMESTAMP values are read and shown."),
  ;

  private final String key;
  private final String defaultValue;
  private final String description;

  Setting(String key, String defaultValue, String description) {
    this.key = key;
    this.defaultValue = defaultValue;
    this.description = description;
  }

  public String key() {
    return key;
  }

  public String defaultValue() {
    return defaultValue;
  }

  public String description() {
    return description;
  }
}
