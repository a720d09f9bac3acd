package dev.tarn.store.s3;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import dev.tarn.setting.S3Settings;
import dev.tarn.setting.Secrets;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import dev.tarn.store.ObjectStore;
import dev.tarn.store.Requests;
import dev.tarn.store.local.RangeCache;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the store of each bucket. The SDK loads with the first.
 *
 * @param settings only those that concern buckets
 */
public record Buckets(Settings settings) implements Function<Location, ObjectStore> {
  private static final int MOST_CLIENTS = 100;

  /**
   * Caches are keyed by the store, so connections share what they have read only if they share
   * their credentials.
   */
  private static final class Shared {
    static final Cache<List<Object>, ObjectStore> STORES =
        CacheBuilder.newBuilder().maximumSize(MOST_CLIENTS).build();
  }

  public Buckets {
    settings =
        new Settings(
            Maps.filterKeys(
                settings.values(),
                key -> key.startsWith(S3Settings.PREFIX) || key.startsWith("tarn.cache.")));
  }

  @Override
  public ObjectStore apply(Location location) {
    List<Object> key = List.of(settings, location.authority());
    ObjectStore known = Shared.STORES.getIfPresent(key);
    // The SDK must start on a thread whose class loader is Tarn's own.
    return known != null
        ? known
        : Requests.detached(
            () -> Shared.STORES.asMap().computeIfAbsent(key, absent -> open(location.authority())));
  }

  @Override
  public String toString() {
    return Secrets.hide(settings.values()).toString();
  }

  private ObjectStore open(String bucket) {
    return new S3Store(
        new Bucket(bucket, S3Settings.of(settings, bucket)),
        RangeCache.of(
            settings.get(Setting.CACHE_DIR), settings.number(Setting.CACHE_MEGABYTES) << 20));
  }
}
