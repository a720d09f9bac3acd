package dev.tarn.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.setting.Settings;
import dev.tarn.store.s3.Buckets;
import dev.tarn.testing.s3.NeedsS3;
import dev.tarn.testing.s3.TestBucket;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsS3
class S3StoreTest extends FileStoreContract {
  @TempDir Path cache;

  private final TestBucket bucket = new TestBucket();

  @Override
  ObjectStore store() {
    return new Buckets(Settings.of(TestBucket.settings(TestBucket.ENDPOINT, cache)))
        .apply(newFolder());
  }

  @Override
  Location newFolder() {
    return Location.inBucket(bucket.uri()).orElseThrow().child(UUID.randomUUID().toString());
  }

  @Test
  void anAbortedUploadCannotBeCompleted() throws IOException {
    Location folder = newFolder();
    DataFile source =
        DataFile.of(store(), store().find(write(folder.child("source"), "rows")).orElseThrow());
    ObjectStore.Upload upload = store().upload(source, folder.child("target"));
    assertThat(store().list(folder)).hasSize(1);
    store().abortUploads(Set.of(folder.child("target")));
    assertThatThrownBy(upload::complete).hasMessageContaining("aborted");
    assertThat(store().list(folder)).hasSize(1);
  }

  @Test
  void deletingAMarkerSparesTheObjectsUnderIt() throws IOException {
    Location folder = newFolder();
    store().createFolder(folder);
    write(folder.child("a"), "rows");
    store().delete(new Marks(Map.of(), Set.of(folder)));
    store().delete(folder);
    assertThat(store().list(folder)).hasSize(1);
  }
}
