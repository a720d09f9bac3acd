package dev.tarn.store.s3;

import com.google.common.collect.Lists;
import dev.tarn.api.Quoting;
import dev.tarn.store.Marks;
import dev.tarn.store.Requests;
import dev.tarn.store.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/** Deletes keys, a thousand with each request. */
record Deletions(Bucket bucket) {
  private static final int MOST_AT_ONCE = 1000;

  /** An object that someone has replaced since it was marked is not the one that was meant. */
  private static final Set<String> NOTHING_TO_DO = Set.of("NoSuchKey", "PreconditionFailed");

  void delete(Marks marks) throws IOException {
    List<ObjectIdentifier> objects = new ArrayList<>();
    marks
        .objects()
        .forEach(
            (location, version) ->
                objects.add(
                    ObjectIdentifier.builder()
                        .key(Bucket.keyOf(location))
                        .eTag(version.equals(Marks.ANY_VERSION) ? null : '"' + version + '"')
                        .build()));
    Requests.callAll(
        Lists.partition(objects, MOST_AT_ONCE).stream()
            .<Requests.Call<Integer>>map(some -> () -> send(some))
            .toList());
    // A server with real folders removes only empty ones, so the deepest go first.
    List<ObjectIdentifier> markers =
        marks.folders().stream()
            .filter(folder -> !folder.isTop())
            .sorted(Comparator.reverseOrder())
            .flatMap(
                folder ->
                    Stream.of(Bucket.keyOf(folder) + Keys.OLD_MARKER, Bucket.prefixOf(folder)))
            .map(key -> ObjectIdentifier.builder().key(key).build())
            .toList();
    for (List<ObjectIdentifier> some : Lists.partition(markers, MOST_AT_ONCE)) {
      send(some);
    }
  }

  private int send(List<ObjectIdentifier> objects) throws IOException {
    for (S3Error error :
        bucket
            .ask(
                s3 ->
                    s3.deleteObjects(
                        request ->
                            request
                                .bucket(bucket.name())
                                .delete(delete -> delete.objects(objects).quiet(true))))
            .errors()) {
      boolean isMarker = error.key().endsWith("/") || error.key().endsWith(Keys.OLD_MARKER);
      if (!isMarker && !NOTHING_TO_DO.contains(error.code())) {
        throw new StoreException(
            "the server answers " + error.code() + " for " + Quoting.name(error.key()), null);
      }
    }
    return objects.size();
  }
}
