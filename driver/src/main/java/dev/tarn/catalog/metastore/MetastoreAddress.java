package dev.tarn.catalog.metastore;

import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import java.util.Locale;

/**
 * Where a warehouse's catalog is kept.
 *
 * @param url a PostgreSQL JDBC URL, or empty for the warehouse's own folder
 */
public record MetastoreAddress(String url, String user, String password) {
  public static final MetastoreAddress LOCAL = new MetastoreAddress("", "", "");

  /** Takes each part from the settings, or else from the environment. */
  public static MetastoreAddress of(Settings settings) {
    String url = part(settings, Setting.METASTORE_URL).strip();
    return url.isEmpty()
        ? LOCAL
        : new MetastoreAddress(
            url,
            part(settings, Setting.METASTORE_USER),
            part(settings, Setting.METASTORE_PASSWORD));
  }

  public boolean isShared() {
    return !url.isEmpty();
  }

  /** Leaves out the credentials, which the URL's query may also hold. */
  @Override
  public String toString() {
    return url.replaceFirst("(?s)\\?.*", "").replaceFirst("(?s)//.*@", "//");
  }

  private static String part(Settings settings, Setting setting) {
    String variable = setting.key().toUpperCase(Locale.ROOT).replace('.', '_');
    return settings
        .values()
        .getOrDefault(setting.key(), System.getenv().getOrDefault(variable, ""));
  }
}
