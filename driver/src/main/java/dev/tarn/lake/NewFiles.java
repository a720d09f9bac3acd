package dev.tarn.lake;

import dev.tarn.format.FileEncoding;
import dev.tarn.format.parquet.FooterFigures;
import dev.tarn.storage.commit.AddedFile;
import dev.tarn.store.DataFile;
import dev.tarn.store.Location;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Describes one statement's staged files for a log. It remembers them, since they have moved when
 * an entry is tried again.
 */
final class NewFiles {
  private final LogVersion version;
  private final FileEncoding encoding;
  private final Map<DataFile, LogChange.NewFile> described = new HashMap<>();

  NewFiles(LogVersion version, FileEncoding encoding) {
    this.version = version;
    this.encoding = encoding;
  }

  /** Returns the version under whose rules the files were written. */
  LogVersion version() {
    return version;
  }

  Location folderOf(AddedFile added) {
    return version.folderOf(version.partitionOf(added));
  }

  LogChange.NewFile describe(AddedFile added) {
    return described.computeIfAbsent(
        added.file(),
        file -> {
          List<String> stored = version.placement().stored();
          Map<String, FooterFigures.Column> figures = new LinkedHashMap<>();
          FooterFigures.of(file, encoding.columns())
              .columns()
              .forEach((index, column) -> figures.put(stored.get(index), column));
          return new LogChange.NewFile(
              folderOf(added).child(file.name()),
              file.size(),
              added.rows(),
              version.partitionOf(added),
              figures);
        });
  }
}
