package dev.tarn.engine.duckdb.parquet;

import dev.tarn.api.DataType;
import dev.tarn.engine.duckdb.sql.ExpressionWriter;
import dev.tarn.engine.duckdb.sql.Sql;
import dev.tarn.expression.ColumnRef;
import dev.tarn.expression.Evaluator;
import dev.tarn.expression.Implementation;
import dev.tarn.expression.Operation;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Writes calls of Java code, for the rare values that SQL cannot convert exactly. */
record JavaCalls(ExpressionWriter writer) {
  /** Operations with one name are taken to be the same, and no two of these are. */
  private static final AtomicLong COUNT = new AtomicLong();

  /** Returns a call on SQL operands of the given types, which is NULL if any of them is. */
  String call(List<String> operands, List<DataType> types, DataType result, Evaluator body) {
    List<ColumnRef> references =
        IntStream.range(0, operands.size())
            .mapToObj(i -> new ColumnRef("(" + operands.get(i) + ")", types.get(i)))
            .toList();
    return writer.write(
        new Operation(
            "parquet" + COUNT.incrementAndGet(),
            result,
            references,
            new Implementation(body, null, null, true, true)));
  }

  /** Returns SQL that passes the values below a limit, and no others, through Java code. */
  String below(Object limit, String value, DataType type, UnaryOperator<Object> change) {
    String changed =
        call(List.of(value), List.of(type), type, arguments -> change.apply(arguments.value(0)));
    return "CASE WHEN %s < %s THEN %s ELSE %s END"
        .formatted(value, Sql.literal(type, limit), changed, value);
  }
}
