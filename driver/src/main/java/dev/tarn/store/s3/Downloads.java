package dev.tarn.store.s3;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.tarn.api.Quoting;
import dev.tarn.setting.Setting;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import dev.tarn.store.Requests;
import dev.tarn.store.StoreException;
import dev.tarn.store.local.CachedObject;
import dev.tarn.store.local.RangeCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import software.amazon.awssdk.core.exception.RetryableException;

/** Reads ranges of objects through the cache. Each request names the version that it wants. */
record Downloads(Bucket bucket, RangeCache cache) {
  private static final long PART_BYTES = 2 << 20;

  /** A request costs more than this many bytes that nobody needs. */
  private static final long BRIDGED_GAP = 8 << 10;

  byte[] read(DataFile file, long start, int length) throws IOException {
    try (CachedObject copy =
        copy(file, ImmutableRangeSet.of(Range.closedOpen(start, start + length)))) {
      return inCache(() -> copy.read(start, length));
    }
  }

  /** Reads an object whose version is not known, and which therefore is not cached. */
  byte[] readAll(Location file) throws IOException {
    return bucket
        .ask(
            s3 ->
                s3.getObjectAsBytes(
                    request -> request.bucket(bucket.name()).key(Bucket.keyOf(file))))
        .asByteArrayUnsafe();
  }

  CachedObject copy(DataFile file, RangeSet<Long> wanted) throws IOException {
    String key =
        String.join(
            "\n",
            bucket.identity(),
            file.location().path(),
            file.size() + " " + file.modifiedNanos(),
            file.isLogged() ? "" : file.version());
    CachedObject copy = inCache(() -> cache.open(key, file.size()));
    try {
      RangeSet<Long> missing = bridged(copy.missing(wanted));
      if (!missing.isEmpty()) {
        Requests.callAll(
            parts(missing).stream()
                .<Requests.Call<Range<Long>>>map(part -> () -> fetch(file, part, copy))
                .toList());
        inCache(
            () -> {
              copy.keep(missing);
              return copy;
            });
      }
      return copy;
    } catch (IOException | RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  private Range<Long> fetch(DataFile file, Range<Long> part, CachedObject copy) throws IOException {
    long start = part.lowerEndpoint();
    int length = (int) (part.upperEndpoint() - start);
    String range = start + "-" + (start + length - 1);
    Optional<byte[]> bytes =
        bucket.ask(
            s3 ->
                s3.getObject(
                    request ->
                        request
                            .bucket(bucket.name())
                            .key(Bucket.keyOf(file.location()))
                            .range("bytes=" + range)
                            .ifMatch(
                                file.isLogged() || file.version().isEmpty()
                                    ? null
                                    : '"' + file.version() + '"'),
                    (response, body) -> {
                      boolean isAsked =
                          response.contentRange() == null
                              ? length == file.size() && response.contentLength() == length
                              : response.contentRange().endsWith(range + "/" + file.size());
                      if (!isAsked
                          || !(file.isLogged()
                              || String.valueOf(response.eTag()).contains(file.version()))) {
                        body.abort();
                        return Optional.<byte[]>empty();
                      }
                      try {
                        return Optional.of(IOUtils.toByteArray(body, length));
                      } catch (IOException dropped) {
                        throw RetryableException.create("The reply ended early", dropped);
                      }
                    }));
    byte[] content =
        bytes.orElseThrow(
            () -> new StoreException("the object is not the one that was listed", null));
    return inCache(
        () -> {
          cache.makeRoom(length);
          copy.write(start, content);
          return part;
        });
  }

  private <T> T inCache(Requests.Call<T> work) throws IOException {
    try {
      return work.run();
    } catch (IOException e) {
      throw new StoreException(
          "the cache in "
              + Quoting.name(cache.toString())
              + " cannot be used ("
              + e.getMessage()
              + "). The settings "
              + Setting.CACHE_DIR.key()
              + " and "
              + Setting.CACHE_MEGABYTES.key()
              + " give it another place or size",
          e);
    }
  }

  private static RangeSet<Long> bridged(RangeSet<Long> ranges) {
    RangeSet<Long> joined = TreeRangeSet.create(ranges);
    ranges.complement().asRanges().stream()
        .filter(
            gap ->
                gap.hasLowerBound()
                    && gap.hasUpperBound()
                    && gap.upperEndpoint() - gap.lowerEndpoint() <= BRIDGED_GAP)
        .forEach(joined::add);
    return joined;
  }

  private static List<Range<Long>> parts(RangeSet<Long> ranges) {
    List<Range<Long>> parts = new ArrayList<>();
    for (Range<Long> range : ranges.asRanges()) {
      for (long start = range.lowerEndpoint(); start < range.upperEndpoint(); start += PART_BYTES) {
        parts.add(Range.closedOpen(start, Math.min(range.upperEndpoint(), start + PART_BYTES)));
      }
    }
    return parts;
  }
}
