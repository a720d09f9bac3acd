package dev.tarn.jdbc.connection;

import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.spi.GeneratedKeys;
import dev.tarn.spi.Result;
import dev.tarn.value.RowCursor;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the rows of {@code getGeneratedKeys}, with the identity columns that the caller asked for.
 */
record KeyRows(Function<List<GeneratedKeys>, List<List<GeneratedKeys>>> columns) {
  static final KeyRows ALL =
      new KeyRows(
          keys ->
              List.copyOf(
                  keys.stream()
                      .collect(
                          Collectors.groupingBy(
                              GeneratedKeys::position, TreeMap::new, Collectors.toList()))
                      .values()));

  static KeyRows at(int @Nullable [] positions) {
    return positions == null
        ? ALL
        : chosen(
            Arrays.stream(positions).boxed().toList(),
            (key, position) -> key.position() == position);
  }

  static KeyRows named(String @Nullable [] names) {
    return names == null
        ? ALL
        : chosen(
            List.of(names), (key, name) -> key.column().equalsIgnoreCase(name.replace("`", "")));
  }

  private static <T> KeyRows chosen(List<T> wanted, BiPredicate<GeneratedKeys, T> matches) {
    return new KeyRows(
        keys ->
            wanted.stream()
                .map(column -> keys.stream().filter(key -> matches.test(key, column)).toList())
                .filter(runs -> !runs.isEmpty())
                .toList());
  }

  Result.Rows of(List<GeneratedKeys> keys) {
    List<List<GeneratedKeys>> chosen = columns.apply(keys);
    List<PrimitiveIterator.OfLong> values =
        chosen.stream()
            .map(
                runs ->
                    runs.stream()
                        .flatMapToLong(
                            run ->
                                LongStream.range(0, run.count())
                                    .map(i -> run.first() + i * run.step()))
                        .iterator())
            .toList();
    StructType header =
        new StructType(
            chosen.stream()
                .map(runs -> new StructField(runs.get(0).column(), runs.get(0).type()))
                .toList());
    List<@Nullable Object> row = new ArrayList<>(Collections.nCopies(chosen.size(), null));
    return new Result.Rows(
        header,
        new RowCursor() {
          @Override
          public boolean next() {
            boolean hasRow = values.stream().anyMatch(Iterator::hasNext);
            for (int i = 0; i < values.size(); i++) {
              row.set(i, values.get(i).hasNext() ? values.get(i).next() : null);
            }
            return hasRow;
          }

          @Override
          public @Nullable Object get(int column) {
            return row.get(column) instanceof Long key
                    && header.children().get(column) == SimpleType.INT
                ? (Object) key.intValue()
                : row.get(column);
          }

          @Override
          public void close() {}
        },
        ZoneOffset.UTC);
  }
}
