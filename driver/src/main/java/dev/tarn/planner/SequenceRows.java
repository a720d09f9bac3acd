package dev.tarn.planner;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Expressions;
import dev.tarn.expression.Literal;
import dev.tarn.function.OperationBuilder;
import dev.tarn.function.collection.Sequences;
import dev.tarn.planner.rel.Operators;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * Plans the rows of {@code explode(sequence(…))} without the array, which can be larger than
 * memory. Generators count through the indexes in ever smaller strides, so that no list is long,
 * and each element is computed from its index.
 */
final class SequenceRows {
  private static final long BRANCHING = 1 << 10;
  private static final long WIDEST_STRIDE = BRANCHING * BRANCHING;
  private static final DataType INDEXES =
      new ArrayType(StructType.of(new StructField("index", SimpleType.BIGINT)));

  private final QueryPlanner planner;
  private RelNode rows;

  SequenceRows(QueryPlanner planner, RelNode input) {
    this.planner = planner;
    this.rows = input;
  }

  /** Adds the generated columns: the element, after its position if there are two. */
  RelNode generate(RexNode sequence, boolean outer, List<ColumnRef> generated) {
    ZoneId zone = planner.settings().zone();
    List<RexNode> operands = Expressions.operands(sequence).stream().map(this::once).toList();
    RexNode length = once(Sequences.length(operands, zone));
    RexNode index = Literal.of(0L);
    for (long stride = WIDEST_STRIDE; stride > 0; stride /= BRANCHING) {
      if (stride == 1 || mayExceed(length, stride)) {
        ColumnRef next = planner.analysis().newColumn(SimpleType.BIGINT);
        rows = Operators.generate(rows, indexes(index, length, stride), outer, List.of(next));
        index = next;
      }
    }
    Map<RexNode, ColumnRef> columns = new LinkedHashMap<>();
    if (generated.size() == 2) {
      columns.put(planner.functions().cast(index, SimpleType.INT), generated.get(0));
    }
    columns.put(Sequences.element(operands, index, zone), generated.get(generated.size() - 1));
    return Operators.extend(rows, columns);
  }

  private static boolean mayExceed(RexNode length, long stride) {
    return !(length instanceof Literal literal && literal.value() instanceof Long known)
        || known > stride;
  }

  /** Returns a constant or a column that holds the value. */
  private RexNode once(RexNode value) {
    RexNode folded = Expressions.fold(value);
    if (folded instanceof Literal || folded instanceof ColumnRef) {
      return folded;
    }
    ColumnRef column = planner.analysis().newColumn(value);
    rows = Operators.extend(rows, Map.of(folded, column));
    return column;
  }

  /** Returns the indexes, a stride apart, from the first to the next one of the stride before. */
  private static RexNode indexes(RexNode first, RexNode length, long stride) {
    long span = stride == WIDEST_STRIDE ? Integer.MAX_VALUE : stride * BRANCHING;
    return new OperationBuilder(
            "indexes", INDEXES, List.of(first, length, Literal.of(stride), Literal.of(span)))
        .sql(
            "list_transform(range($0, $1 - greatest($1 - $0 - $3, 0), $2), lambda e: struct_pack(f0 := e))")
        .java(
            arguments -> {
              long end = Math.min(arguments.asLong(0) + span, arguments.asLong(1));
              return LongStream.iterate(arguments.asLong(0), i -> i < end, i -> i + stride)
                  .mapToObj(List::of)
                  .toList();
            });
  }
}
