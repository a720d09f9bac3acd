package dev.tarn.store.s3;

import com.google.common.base.Strings;
import com.google.common.io.ByteStreams;
import dev.tarn.api.TarnException;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import dev.tarn.store.ObjectStore;
import dev.tarn.store.Requests;
import dev.tarn.store.StoreException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsRequest;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/**
 * Writes objects, straight from their sources. A request whose reply was lost is sent again and
 * then fails, so such a failure is checked against what the bucket holds.
 */
record Uploads(Bucket bucket, Keys keys, Downloads downloads) {
  private static final long LEAST_PART_BYTES = 16 << 20;
  private static final int MOST_PARTS = 10_000;

  /** Bytes that can be read more than once. */
  interface Content {
    InputStream open() throws IOException;
  }

  void put(String key, Content content, long length) throws IOException {
    put(key, content, length, null);
  }

  void putIfAbsent(Location target, Content content, long length) throws IOException {
    try {
      put(Bucket.keyOf(target), content, length, "*");
    } catch (StoreException e) {
      if (!Failures.has(e, Failures.PRECONDITION_FAILED)) {
        throw e;
      }
      try (InputStream ours = content.open()) {
        if (!IOUtils.contentEquals(ours, new ByteArrayInputStream(downloads.readAll(target)))) {
          throw new FileAlreadyExistsException(target.toString());
        }
      } catch (StoreException unknown) {
        throw new StoreException(String.valueOf(unknown.getMessage()), unknown);
      }
    }
  }

  ObjectStore.Upload start(DataFile source, Location target) throws IOException {
    String id =
        bucket
            .ask(
                s3 ->
                    s3.createMultipartUpload(
                        request ->
                            request
                                .bucket(bucket.name())
                                .key(Bucket.keyOf(target))
                                .serverSideEncryption(bucket.encryption().algorithm())
                                .ssekmsKeyId(bucket.encryption().keyId())))
            .uploadId();
    long partBytes = Math.max(LEAST_PART_BYTES, source.size() / MOST_PARTS + 1);
    List<Requests.Call<CompletedPart>> parts = new ArrayList<>();
    for (long start = 0; start < Math.max(1, source.size()); start += partBytes) {
      int number = parts.size() + 1;
      long length = Math.min(partBytes, source.size() - start);
      Content content = part(source, start, length);
      parts.add(
          () ->
              CompletedPart.builder()
                  .partNumber(number)
                  .eTag(
                      sending(
                              content,
                              length,
                              body ->
                                  bucket.ask(
                                      s3 ->
                                          s3.uploadPart(
                                              request ->
                                                  request
                                                      .bucket(bucket.name())
                                                      .key(Bucket.keyOf(target))
                                                      .uploadId(id)
                                                      .partNumber(number),
                                              body)))
                          .eTag())
                  .build());
    }
    try {
      return new Sent(this, target, id, source.size(), Requests.callAll(parts));
    } catch (IOException | TarnException e) {
      try {
        abort(Bucket.keyOf(target), id);
      } catch (IOException leftToRecovery) {
        e.addSuppressed(leftToRecovery);
      }
      throw e;
    }
  }

  /** A user who may not list uploads leaves them to the bucket's lifecycle rule. */
  void abortAll(Set<Location> targets) throws IOException {
    Set<String> wanted = targets.stream().map(Bucket::keyOf).collect(Collectors.toSet());
    String common = wanted.stream().reduce(Strings::commonPrefix).orElseThrow();
    ListMultipartUploadsRequest.Builder request =
        ListMultipartUploadsRequest.builder()
            .bucket(bucket.name())
            .prefix(common.substring(0, common.lastIndexOf('/') + 1));
    List<MultipartUpload> open = new ArrayList<>();
    ListMultipartUploadsResponse page;
    do {
      try {
        page = bucket.ask(s3 -> s3.listMultipartUploads(request.build()));
      } catch (StoreException e) {
        if (Failures.has(e, Failures.FORBIDDEN)) {
          return;
        }
        throw e;
      }
      page.uploads().stream().filter(upload -> wanted.contains(upload.key())).forEach(open::add);
      request.keyMarker(page.nextKeyMarker()).uploadIdMarker(page.nextUploadIdMarker());
    } while (Boolean.TRUE.equals(page.isTruncated()));
    Requests.callAll(
        open.stream()
            .<Requests.Call<String>>map(upload -> () -> abort(upload.key(), upload.uploadId()))
            .toList());
  }

  static Content part(DataFile source, long start, long length) {
    return () -> ByteStreams.limit(Channels.newInputStream(source.open().position(start)), length);
  }

  private String abort(String key, String id) throws IOException {
    try {
      bucket.ask(
          s3 ->
              s3.abortMultipartUpload(
                  request -> request.bucket(bucket.name()).key(key).uploadId(id)));
    } catch (NoSuchFileException over) {
      // It has been completed or aborted.
    }
    return id;
  }

  private void put(String key, Content content, long length, @Nullable String ifNoneMatch)
      throws IOException {
    sending(
        content,
        length,
        body ->
            bucket.ask(
                s3 ->
                    s3.putObject(
                        request ->
                            request
                                .bucket(bucket.name())
                                .key(key)
                                .ifNoneMatch(ifNoneMatch)
                                .serverSideEncryption(bucket.encryption().algorithm())
                                .ssekmsKeyId(bucket.encryption().keyId()),
                        body)));
  }

  private interface Sender<T> {
    T send(RequestBody body) throws IOException;
  }

  /** The SDK opens a body to sign it and for each attempt, and closes none of them for certain. */
  private static <T> T sending(Content content, long length, Sender<T> sender) throws IOException {
    List<InputStream> opened = new CopyOnWriteArrayList<>();
    try {
      return sender.send(
          RequestBody.fromContentProvider(
              () -> {
                try {
                  InputStream stream = content.open();
                  opened.add(stream);
                  return stream;
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              },
              length,
              "application/octet-stream"));
    } finally {
      opened.forEach(IOUtils::closeQuietly);
    }
  }

  private record Sent(
      Uploads uploads, Location target, String id, long size, List<CompletedPart> parts)
      implements ObjectStore.Upload {
    @Override
    public void complete() throws IOException {
      Bucket bucket = uploads.bucket;
      try {
        bucket.ask(
            s3 ->
                s3.completeMultipartUpload(
                    request ->
                        request
                            .bucket(bucket.name())
                            .key(Bucket.keyOf(target))
                            .uploadId(id)
                            .multipartUpload(upload -> upload.parts(parts))));
      } catch (NoSuchFileException over) {
        if (uploads
            .keys
            .find(target)
            .filter(found -> found.isFile() && found.size() == size)
            .isEmpty()) {
          throw new StoreException("its upload has been aborted", over);
        }
      }
    }
  }
}
