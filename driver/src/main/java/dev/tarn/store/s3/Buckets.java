package dev.tarn.store.s3;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.setting.S3Settings;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import dev.tarn.store.ObjectStore;
import dev.tarn.store.Requests;
import dev.tarn.store.local.RangeCache;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds the store of a bucket under a connection's settings. The SDK loads with the first. */
public final class Buckets implements Function<Location, ObjectStore> {
  private static final int MOST_CLIENTS = 100;

  private record Client(String bucket, S3Settings settings, RangeCache cache) {}

  private record Resolved(Settings settings, ObjectStore store) {}

  /**
   * Caches are keyed by the store, so connections share what they have read only if they share
   * their credentials.
   */
  private static final class Shared {
    static final Cache<Client, ObjectStore> STORES =
        CacheBuilder.newBuilder().maximumSize(MOST_CLIENTS).build();
  }

  private final Map<String, Resolved> byBucket = new ConcurrentHashMap<>();
  private volatile Supplier<Settings> settings;

  public Buckets(Settings initial) {
    settings = () -> initial;
  }

  /** Takes the settings from here whenever a bucket is used. */
  public void follow(Supplier<Settings> current) {
    settings = current;
  }

  @Override
  public ObjectStore apply(Location location) {
    Settings now = settings.get();
    Resolved known = byBucket.get(location.authority());
    if (known == null || !known.settings.equals(now)) {
      Client client =
          new Client(
              location.authority(),
              S3Settings.of(now, location.authority()),
              RangeCache.of(now.get(Setting.CACHE_DIR), now.number(Setting.CACHE_MEGABYTES) << 20));
      // On a thread whose class loader is Tarn's own.
      known = new Resolved(now, Requests.map(List.of(client), Buckets::shared).get(0));
      byBucket.put(location.authority(), known);
    }
    return known.store;
  }

  private static ObjectStore shared(Client client) {
    return Shared.STORES
        .asMap()
        .computeIfAbsent(
            client,
            absent -> new S3Store(new Bucket(client.bucket, client.settings), client.cache));
  }
}
