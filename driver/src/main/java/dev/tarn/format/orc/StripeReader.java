package dev.tarn.format.orc;

import dev.tarn.format.Batch;
import dev.tarn.format.BatchReader;
import dev.tarn.format.FileColumn;
import dev.tarn.format.FormatContext;
import dev.tarn.format.Scanner;
import dev.tarn.format.binary.FileCalendar;
import dev.tarn.format.binary.StoredNames;
import dev.tarn.store.DataFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Reads some columns of one stripe. */
final class StripeReader implements BatchReader {
  private final DataFile file;
  private final OrcFiles.Input input;
  private final TypeDescription schema;
  private final RecordReader rows;
  private final List<BiConsumer<VectorizedRowBatch, Batch>> fillers = new ArrayList<>();
  private @Nullable VectorizedRowBatch vectors;

  static List<Scanner.Split> splits(
      DataFile file, List<FileColumn> columns, FormatContext context, boolean iceberg)
      throws IOException {
    List<StripeInformation> stripes =
        file.size() == 0 ? List.of() : OrcFiles.inspect(file, Reader::getStripes);
    return stripes.stream()
        .<Scanner.Split>map(
            stripe -> () -> new StripeReader(file, stripe, columns, context, iceberg))
        .toList();
  }

  private StripeReader(
      DataFile file,
      StripeInformation stripe,
      List<FileColumn> columns,
      FormatContext context,
      boolean iceberg)
      throws IOException {
    this.file = file;
    input = new OrcFiles.Input(file);
    try {
      Reader reader = OrcFiles.open(file, input, iceberg);
      schema = reader.getSchema();
      // Iceberg counts in the proleptic calendar, without saying so in the file.
      FileCalendar calendar =
          iceberg || reader.writerUsedProlepticGregorian()
              ? FileCalendar.GREGORIAN
              : FileCalendar.ofJavaUtil();
      VectorValues values = new VectorValues(file.location(), schema, calendar, context);
      StoredNames names = new StoredNames(schema.getFieldNames(), context.settings());
      for (FileColumn column : columns) {
        fillers.add(filler(fillers.size(), column, source(column, names), values));
      }
      rows = reader.rows(reader.options().range(stripe.getOffset(), 1).include(values.needed()));
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
  }

  /** Old Hive named the columns of every file _col0, _col1 and so on, so those go by position. */
  static boolean areNumbered(List<String> names) {
    return IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals("_col" + i));
  }

  private OptionalInt source(FileColumn column, StoredNames names) {
    List<String> stored = schema.getFieldNames();
    OptionalInt named = names.findUnique(column.name(), file.location());
    boolean positional =
        named.isEmpty() && column.position() < stored.size() && areNumbered(stored);
    return positional ? OptionalInt.of(column.position()) : named;
  }

  private BiConsumer<VectorizedRowBatch, Batch> filler(
      int target, FileColumn column, OptionalInt source, VectorValues values) {
    if (source.isEmpty()) {
      return (from, to) ->
          IntStream.range(0, from.size).forEach(row -> to.set(target, row, column.whenAbsent()));
    }
    ColumnCopier copier =
        ColumnCopier.of(target, schema.getChildren().get(source.getAsInt()), column, values);
    return (from, to) -> copier.copy(from.cols[source.getAsInt()], from.size, to);
  }

  @Override
  public int read(Batch batch) throws IOException {
    if (vectors == null) {
      vectors =
          schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, batch.capacity());
    }
    if (!rows.nextBatch(vectors)) {
      return 0;
    }
    for (BiConsumer<VectorizedRowBatch, Batch> filler : fillers) {
      filler.accept(vectors, batch);
    }
    return vectors.size;
  }

  @Override
  public void close() throws IOException {
    try (input) {
      rows.close();
    }
  }
}
