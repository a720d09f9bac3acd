package dev.tarn.function.collection;

import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.VOID;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.expression.Operation;
import dev.tarn.expression.SparkType;
import dev.tarn.expression.Subquery;
import dev.tarn.function.Call;
import dev.tarn.function.Declaration;
import dev.tarn.function.Declarations;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.Sizes;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that give rows. Each is computed as an array of structs, one struct for each row. */
public final class Generators {
  private static final String EXPLODE = "explode";
  private static final String WITH_POSITIONS = "with_positions";

  private Generators() {}

  /** Returns the array whose elements are a generator's rows, with or without their positions. */
  public static Optional<RexNode> exploded(RexNode rows) {
    if (rows instanceof Operation operation && operation.name().equals(WITH_POSITIONS)) {
      return exploded(operation.getOperands().get(0));
    }
    return rows instanceof Operation operation && operation.name().equals(EXPLODE)
        ? Optional.of(operation.getOperands().get(0))
        : Optional.empty();
  }

  public static void declare(Declarations functions) {
    declareWithOuter(
        functions,
        "explode",
        "(collection)",
        "A row for each element of an array or entry of a map.",
        Generators::explode);
    declareWithOuter(
        functions,
        "posexplode",
        "(collection)",
        "A row for each element or entry, with its position from 0.",
        call -> numbered(explode(call)));
    declareWithOuter(
        functions, "inline", "(input)", "A row for each struct in an array.", Generators::inline);
    functions.declare(
        Declaration.Role.GENERATOR,
        "stack(n, expr...)",
        "The values laid out in n rows.",
        Generators::stack);
  }

  private static void declareWithOuter(
      Declarations functions,
      String name,
      String parameters,
      String description,
      Declaration.Resolver resolver) {
    functions
        .declare(Declaration.Role.GENERATOR, name + parameters, description, resolver)
        .withNamedArguments();
    functions
        .declare(
            Declaration.Role.OUTER_GENERATOR,
            name + "_outer" + parameters,
            "Like " + name + ", with a row of NULLs in place of no rows.",
            resolver)
        .withNamedArguments();
  }

  /**
   * Returns the rows of UNNEST: the elements of arrays side by side, and NULL where one has ended.
   */
  public static RexNode unnest(List<RexNode> arrays, boolean numbered) {
    List<StructField> fields = new ArrayList<>();
    for (RexNode array : arrays) {
      if (!(SparkType.typeOf(array) instanceof ArrayType type)) {
        throw Condition.DATATYPE_MISMATCH.error(
            "UNNEST takes arrays, and not " + SparkType.typeOf(array).sql() + ".");
      }
      fields.add(
          new StructField(arrays.size() == 1 ? "col" : "col" + fields.size(), type.elementType()));
    }
    if (numbered) {
      fields.add(new StructField("ordinality", SimpleType.BIGINT));
    }
    String longest =
        IntStream.range(0, arrays.size())
            .mapToObj(i -> "len($" + i + ")")
            .collect(Collectors.joining(", ", "greatest(0, ", ")"));
    String row =
        IntStream.range(0, fields.size())
            .mapToObj(
                i ->
                    "f"
                        + i
                        + " := "
                        + (i < arrays.size() ? "list_extract($" + i + ", place)" : "place"))
            .collect(Collectors.joining(", "));
    return new OperationBuilder("unnest", new ArrayType(new StructType(fields)), arrays)
        .acceptingNull()
        .sql(
            arrays.stream()
                    .anyMatch(array -> Expressions.contains(array, Subquery.class::isInstance))
                ? null
                : "list_transform(generate_series(1, "
                    + longest
                    + "), lambda place: struct_pack("
                    + row
                    + "))")
        .java(
            arguments -> {
              List<List<@Nullable Object>> lists =
                  IntStream.range(0, arguments.size())
                      .mapToObj(
                          i ->
                              arguments.isNull(i)
                                  ? List.<@Nullable Object>of()
                                  : arguments.asList(i))
                      .toList();
              return Elements.list(
                  lists.stream().mapToInt(List::size).max().orElse(0),
                  index ->
                      Elements.list(
                          fields.size(),
                          i ->
                              i == lists.size()
                                  ? (Object) (index + 1L)
                                  : index < lists.get(i).size() ? lists.get(i).get(index) : null));
            });
  }

  private static RexNode explode(Call call) {
    if (call.type(0) instanceof MapType) {
      return call.invoke("map_entries", call.argument(0));
    } else if (call.type(0) instanceof ArrayType array) {
      return new OperationBuilder(
              EXPLODE,
              new ArrayType(StructType.of(new StructField("col", array.elementType()))),
              call.arguments())
          .sql("list_transform($0, lambda e: struct_pack(f0 := e))")
          .java(
              arguments ->
                  Elements.list(
                      arguments.asList(0).size(),
                      index -> Collections.singletonList(arguments.asList(0).get(index))));
    }
    throw call.mismatch(0, "an array or a map");
  }

  private static RexNode numbered(RexNode rows) {
    List<StructField> fields =
        new ArrayList<>(((StructType) ((ArrayType) SparkType.typeOf(rows)).elementType()).fields());
    String shifted =
        IntStream.range(0, fields.size())
            .mapToObj(index -> "f" + (index + 1) + " := e.f" + index)
            .collect(Collectors.joining(", "));
    fields.add(0, new StructField("pos", INT));
    return new OperationBuilder(
            WITH_POSITIONS, new ArrayType(new StructType(fields)), List.of(rows))
        .sql(
            "list_transform($0, lambda e, i: struct_pack(f0 := CAST(i - 1 AS INTEGER), "
                + shifted
                + "))")
        .java(
            arguments ->
                Elements.list(
                    arguments.asList(0).size(),
                    index -> {
                      List<@Nullable Object> row =
                          new ArrayList<>(
                              Values.list(Objects.requireNonNull(arguments.asList(0).get(index))));
                      row.add(0, index);
                      return row;
                    }));
  }

  private static RexNode inline(Call call) {
    if (call.type(0) instanceof ArrayType array && array.elementType() instanceof StructType) {
      return call.argument(0);
    }
    throw call.mismatch(0, "an array of structs");
  }

  private static RexNode stack(Call call) {
    if (!(call.constant(0) instanceof Integer height) || height < 1) {
      throw call.mismatch(0, "a positive constant INT");
    }
    int width = (call.size() - 2) / Sizes.checkedCount(height) + 1;
    List<DataType> types =
        IntStream.range(0, width).mapToObj(column -> columnType(call, column, width)).toList();
    List<String> names = IntStream.range(0, width).mapToObj(column -> "col" + column).toList();
    List<RexNode> rows = new ArrayList<>();
    for (int row = 0; row < height; row++) {
      List<RexNode> values = new ArrayList<>();
      for (int column = 0; column < width; column++) {
        int index = 1 + row * width + column;
        values.add(
            call.context()
                .cast(
                    index < call.size() ? call.argument(index) : Literal.NULL, types.get(column)));
      }
      rows.add(Structs.of(names, values));
    }
    return call.context().invoke("array", rows);
  }

  /** The values of one column must have the same type, apart from bare NULLs. */
  private static DataType columnType(Call call, int column, int width) {
    List<DataType> types =
        IntStream.iterate(1 + column, index -> index < call.size(), index -> index + width)
            .mapToObj(call::type)
            .filter(type -> type != VOID)
            .distinct()
            .toList();
    if (types.size() > 1) {
      throw call.incompatible(types);
    }
    return types.isEmpty() ? VOID : types.get(0);
  }
}
