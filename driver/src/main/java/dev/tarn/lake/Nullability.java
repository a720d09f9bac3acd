package dev.tarn.lake;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.table.Placement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a value may hold NULL. A log can also forbid it in arrays and maps, which Tarn's types
 * cannot say.
 *
 * @param children one for each of the type's children
 */
public record Nullability(boolean isRequired, List<Nullability> children) {
  /** Returns the check of what lies inside a column, if that needs one. */
  public Optional<Placement.Check> checkInside(ColumnDefinition column) {
    return inside(Quoting.name(column.name()), column.type(), 0)
        .map(
            sql ->
                new Placement.Check(
                    sql,
                    Condition.NOT_NULL_ASSERT_VIOLATION,
                    "the NOT NULL inside the column " + Quoting.name(column.name())));
  }

  private Optional<String> whole(String value, DataType type, int depth) {
    return all(
        Stream.concat(
            isRequired ? Stream.of(value + " IS NOT NULL") : Stream.empty(),
            inside(value, type, depth).stream()));
  }

  private Optional<String> inside(String value, DataType type, int depth) {
    return all(IntStream.range(0, children.size())
            .boxed()
            .flatMap(i -> child(value, type, i, depth).stream()))
        .map(tests -> "(" + value + " IS NULL OR " + tests + ")");
  }

  private Optional<String> child(String value, DataType type, int index, int depth) {
    DataType inner = type.children().get(index);
    if (type instanceof StructType struct) {
      return children
          .get(index)
          .whole(value + "." + Quoting.name(struct.names().get(index)), inner, depth);
    }
    String item = "item" + depth;
    String items =
        type instanceof ArrayType
            ? value
            : (index == 0 ? "map_keys(" : "map_values(") + value + ")";
    return children
        .get(index)
        .whole(item, inner, depth + 1)
        .map(test -> "forall(" + items + ", " + item + " -> " + test + ")");
  }

  private static Optional<String> all(Stream<String> tests) {
    return tests.reduce((left, right) -> left + " AND " + right);
  }
}
