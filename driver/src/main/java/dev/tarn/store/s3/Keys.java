package dev.tarn.store.s3;

import dev.tarn.api.Quoting;
import dev.tarn.spi.Checkpoint;
import dev.tarn.store.Entry;
import dev.tarn.store.Location;
import dev.tarn.store.Requests;
import dev.tarn.store.StoreException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Shows a bucket's keys as files in folders. */
record Keys(Bucket bucket) {
  /**
   * Hadoop's older clients, and EMR, mark the folder {@code a} with the object {@code a_$folder$}.
   */
  static final String OLD_MARKER = "_$folder$";

  Optional<Entry> find(Location location) throws IOException {
    if (location.isTop()) {
      return isFolder(location) ? Optional.of(folder(location)) : Optional.empty();
    }
    Optional<Entry> file = Optional.empty();
    boolean isHidden = false;
    try {
      HeadObjectResponse head =
          bucket.ask(
              s3 ->
                  s3.headObject(
                      request -> request.bucket(bucket.name()).key(Bucket.keyOf(location))));
      file = Optional.of(file(location, head.contentLength(), head.lastModified(), head.eTag()));
    } catch (NoSuchFileException absent) {
      // The reply has no body, so only the listing below can tell that the bucket is missing too.
    } catch (StoreException e) {
      if (!Failures.isAnswer(e)) {
        throw e;
      }
      isHidden = true;
    }
    if (file.filter(found -> found.size() > 0).isEmpty()
        && Requests.<Boolean>callAll(
                List.of(() -> isFolder(location), () -> hasOldMarker(location)))
            .contains(true)) {
      return Optional.of(folder(location));
    }
    return isHidden ? listed(location) : file;
  }

  private boolean hasOldMarker(Location folder) throws IOException {
    return listed(folder.parent().child(folder.name() + OLD_MARKER)).isPresent();
  }

  boolean isFolder(Location location) throws IOException {
    ListObjectsV2Response first =
        page(request(Bucket.prefixOf(location)).delimiter(null).maxKeys(1));
    return location.isTop() || !first.contents().isEmpty();
  }

  List<Entry> list(Location folder, String firstName, Predicate<String> names) throws IOException {
    String prefix = Bucket.prefixOf(folder);
    ListObjectsV2Request.Builder request =
        request(prefix)
            .startAfter(
                firstName.length() < 2
                    ? null
                    : prefix + firstName.substring(0, firstName.length() - 1));
    Set<String> folders = new HashSet<>();
    List<Entry> entries = new ArrayList<>();
    ListObjectsV2Response page;
    do {
      page = page(request);
      for (CommonPrefix inner : page.commonPrefixes()) {
        folders.add(inner.prefix().substring(prefix.length(), inner.prefix().length() - 1));
      }
      for (S3Object object : page.contents()) {
        String name = object.key().substring(prefix.length());
        if (name.endsWith("/") || (name.endsWith(OLD_MARKER) && !name.equals(OLD_MARKER))) {
          folders.add(
              name.substring(0, name.length() - (name.endsWith("/") ? 1 : OLD_MARKER.length())));
        } else if (!name.isEmpty()) {
          entries.add(file(child(folder, name), object));
        }
      }
      request.continuationToken(page.nextContinuationToken());
    } while (Boolean.TRUE.equals(page.isTruncated()));
    // Some tools mark a folder with an empty object of the same name.
    entries.removeIf(entry -> entry.size() == 0 && folders.contains(entry.name()));
    for (String name : folders) {
      entries.add(folder(child(folder, name)));
    }
    return entries.stream()
        .filter(entry -> entry.name().compareTo(firstName) >= 0 && names.test(entry.name()))
        .sorted(Comparator.comparing(Entry::location))
        .toList();
  }

  /**
   * A user whose rights end at the prefix {@code t/} is refused any question about the key {@code
   * t}.
   */
  private Optional<Entry> listed(Location location) throws IOException {
    String key = Bucket.keyOf(location);
    try {
      return page(request(key).maxKeys(1)).contents().stream()
          .filter(object -> object.key().equals(key))
          .findFirst()
          .map(object -> file(location, object));
    } catch (StoreException e) {
      if (Failures.has(e, Failures.FORBIDDEN)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** XML cannot hold all that a key can, so keys come escaped. */
  private ListObjectsV2Request.Builder request(String prefix) {
    return ListObjectsV2Request.builder()
        .bucket(bucket.name())
        .prefix(prefix)
        .delimiter("/")
        .encodingType(EncodingType.URL);
  }

  private ListObjectsV2Response page(ListObjectsV2Request.Builder request) throws IOException {
    Checkpoint.pass();
    return bucket.ask(s3 -> s3.listObjectsV2(request.build()));
  }

  /** Leaving such keys out could leave out rows. */
  private static Location child(Location folder, String name) throws IOException {
    if (name.matches("\\.{0,2}")) {
      throw new StoreException(
          "a key starts with "
              + Quoting.name(Bucket.prefixOf(folder) + name + "/")
              + ", which no path can name",
          null);
    }
    return folder.child(name);
  }

  private static Entry folder(Location location) {
    return new Entry(location, Entry.Kind.FOLDER, false, 0, 0, "");
  }

  private static Entry file(Location location, S3Object object) {
    return file(location, object.size(), object.lastModified(), object.eTag());
  }

  /** A header has only whole seconds, and must give the same entry as a listing. */
  private static Entry file(Location location, long size, Instant modified, @Nullable String etag) {
    return new Entry(
        location,
        Entry.Kind.FILE,
        false,
        size,
        TimeUnit.SECONDS.toNanos(modified.getEpochSecond()),
        Objects.requireNonNullElse(etag, "").replace("\"", ""));
  }
}
