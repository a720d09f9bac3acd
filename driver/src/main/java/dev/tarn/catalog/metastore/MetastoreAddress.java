package dev.tarn.catalog.metastore;

import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;

/**
 * Where a warehouse's catalog is kept.
 *
 * @param url a PostgreSQL JDBC URL, or empty for the warehouse's own folder
 */
public record MetastoreAddress(String url, String user, String password) {
  public static final MetastoreAddress LOCAL = new MetastoreAddress("", "", "");

  /** Takes each part from the settings, or else from the environment. */
  public static MetastoreAddress of(Settings settings) {
    String url = settings.getOrEnvironment(Setting.METASTORE_URL).strip();
    return url.isEmpty()
        ? LOCAL
        : new MetastoreAddress(
            url,
            settings.getOrEnvironment(Setting.METASTORE_USER),
            settings.getOrEnvironment(Setting.METASTORE_PASSWORD));
  }

  public boolean isShared() {
    return !url.isEmpty();
  }

  /** Leaves out the credentials, which the URL's query may also hold. */
  @Override
  public String toString() {
    return url.replaceFirst("(?s)\\?.*", "").replaceFirst("(?s)//.*@", "//");
  }
}
