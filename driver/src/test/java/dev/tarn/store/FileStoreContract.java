package dev.tarn.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What Tarn relies on in every store. */
abstract class FileStoreContract {
  abstract FileStore store();

  /** Returns a new, empty folder. */
  abstract Location newFolder() throws IOException;

  @Test
  void aFileIsFoundListedAndReadInRanges() throws IOException {
    Location folder = newFolder();
    write(folder.child("b"), "0123456789");
    write(folder.child("a+ü 100%25"), "");
    assertThat(store().isFolder(folder)).isTrue();
    assertThat(store().list(folder)).map(Entry::name).containsExactly("a+ü 100%25", "b");
    Entry found = store().find(folder.child("b")).orElseThrow();
    assertThat(found).isEqualTo(store().list(folder).get(1));
    assertThat(found.size()).isEqualTo(10);
    try (SeekableByteChannel channel = store().open(found.location())) {
      ByteBuffer range = ByteBuffer.allocate(3);
      channel.position(6).read(range);
      assertThat(range.array()).asString(UTF_8).isEqualTo("678");
    }
  }

  @Test
  void whatIsMissingIsNoErrorUntilItIsOpened() throws IOException {
    Location missing = newFolder().child("missing");
    assertThat(store().find(missing)).isEmpty();
    assertThat(store().list(missing)).isEmpty();
    assertThat(store().isFolder(missing)).isFalse();
    store().delete(missing);
    assertThatThrownBy(() -> store().open(missing)).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void aFileIsNeverWrittenOver() throws IOException {
    Location file = write(newFolder().child("a"), "first");
    assertThatThrownBy(() -> write(file, "second")).isInstanceOf(FileAlreadyExistsException.class);
    assertThat(read(file)).isEqualTo("first");
  }

  @Test
  void aReplacedFileOfTheSameSizeHasAnotherVersion() throws IOException {
    Location file = write(newFolder().child("a"), "one");
    DataFile listed = DataFile.of(store(), store().find(file).orElseThrow());
    assertThat(listed.isUnchanged()).isTrue();
    try (SeekableByteChannel open = listed.open()) {
      store().delete(file);
      write(file, "two");
      assertThat(open.size()).isEqualTo(3);
    }
    assertThat(listed.isUnchanged()).isFalse();
  }

  /**
   * A step is one call of the store, and the fault strikes either before it or after it has taken
   * effect.
   */
  @Test
  void aFaultAtAnyStepOfAReplacementLeavesOneWholeVersionReadable() throws IOException {
    for (int step = 0; step < 6; step++) {
      Location folder = newFolder();
      Location old = write(folder.child("old"), "old rows");
      FileStore faulty = failingAt(step / 2, step % 2 == 1);
      assertThatThrownBy(
              () -> {
                faulty.list(folder);
                try (OutputStream out = faulty.create(folder.child("new"))) {
                  out.write("new rows".getBytes(UTF_8));
                }
                faulty.delete(old);
              })
          .hasMessage("injected");
      assertThat(store().find(old).isPresent() ? read(old) : read(folder.child("new")))
          .endsWith(" rows");
      for (Entry left : store().list(folder)) {
        store().delete(left.location());
      }
      assertThat(store().list(folder)).isEmpty();
    }
  }

  Location write(Location file, String text) throws IOException {
    try (OutputStream out = store().create(file)) {
      out.write(text.getBytes(UTF_8));
    }
    return file;
  }

  private String read(Location file) throws IOException {
    try (InputStream in = Channels.newInputStream(store().open(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private FileStore failingAt(int call, boolean afterwards) {
    AtomicInteger calls = new AtomicInteger();
    return (FileStore)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {FileStore.class},
            (proxy, method, arguments) -> {
              if (calls.getAndIncrement() != call) {
                return method.invoke(store(), arguments);
              }
              if (afterwards && method.invoke(store(), arguments) instanceof Closeable opened) {
                opened.close();
              }
              throw new IOException("injected");
            });
  }
}
