package dev.tarn.engine.duckdb;

import com.google.common.collect.RangeSet;
import dev.tarn.engine.duckdb.parquet.LocalFiles;
import dev.tarn.format.FileScan;
import dev.tarn.format.FormatErrors;
import dev.tarn.format.parquet.Chunks;
import dev.tarn.store.DataFile;
import dev.tarn.store.ObjectStore;
import dev.tarn.value.RowCursor;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.commons.io.IOUtils;

/** The local copies that one run holds. */
final class RunFiles implements LocalFiles, AutoCloseable {
  private final SpillFolder.Copies plain;
  private final BiFunction<FileScan, Chunks.Rows, RowCursor> innerRuns;
  private final List<Closeable> held = new ArrayList<>();
  private final Map<DataFile, List<String>> names = new HashMap<>();
  private boolean isClosed;
  private volatile boolean fetches = true;

  RunFiles(SpillFolder.Copies plain, BiFunction<FileScan, Chunks.Rows, RowCursor> innerRuns) {
    this.plain = plain;
    this.innerRuns = innerRuns;
  }

  @Override
  public synchronized String plainCopy(DataFile file) {
    return plain.of(file);
  }

  @Override
  public String partialCopy(DataFile object, RangeSet<Long> bytes) {
    if (!fetches) {
      return object.toString();
    }
    try {
      ObjectStore.LocalCopy copy = ((ObjectStore) object.store()).copy(object, bytes);
      synchronized (this) {
        hold(copy);
        names.computeIfAbsent(object, absent -> new ArrayList<>()).add(copy.nativeName());
      }
      return copy.nativeName();
    } catch (IOException e) {
      throw FormatErrors.damaged(object, "parquet", e);
    }
  }

  @Override
  public boolean reserve(ObjectStore store, long bytes) {
    Optional<Closeable> room = store.reserve(bytes);
    room.ifPresent(this::hold);
    return room.isPresent();
  }

  @Override
  public RowCursor read(FileScan file, Chunks.Rows rows) {
    return innerRuns.apply(file, rows);
  }

  void fetchNothing() {
    fetches = false;
  }

  /** Returns the names under which the engine may have opened a file. */
  synchronized List<String> namesOf(DataFile file) {
    return file.isLocal()
        ? List.of(file.nativeName())
        : List.copyOf(names.getOrDefault(file, List.of()));
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    held.forEach(IOUtils::closeQuietly);
    plain.close();
  }

  /** A fetch may outlast a statement that was stopped. */
  private synchronized void hold(Closeable resource) {
    if (isClosed) {
      IOUtils.closeQuietly(resource);
    } else {
      held.add(resource);
    }
  }
}
