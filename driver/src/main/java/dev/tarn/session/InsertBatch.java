package dev.tarn.session;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.parser.ast.Expr;
import dev.tarn.parser.ast.Position;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.Destination;
import dev.tarn.parser.statement.Insert;
import dev.tarn.parser.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A batch of INSERT INTO … VALUES as one statement, which is one write.
 *
 * @param counts the rows of each of the original statements
 */
record InsertBatch(Insert insert, long[] counts) {
  /** Gives nothing unless all the statements add VALUES to one destination. */
  static Optional<InsertBatch> merge(List<Statement> statements) {
    List<List<Expr>> rows = new ArrayList<>();
    long[] counts = new long[statements.size()];
    Destination destination = null;
    for (int i = 0; i < counts.length; i++) {
      if (!(statements.get(i) instanceof Insert insert
          && insert.branches().size() == 1
          && insert.branches().get(0).query() instanceof Query.ValueRows values
          && insert.branches().get(0).target() instanceof Destination.IntoTable table
          && !table.overwrite()
          && (destination == null || destination.equals(table)))) {
        return Optional.empty();
      }
      destination = table;
      rows.addAll(values.rows());
      counts[i] = values.rows().size();
    }
    return destination == null
            || !IntStream.range(0, rows.get(0).size()).allMatch(column -> hasOneKind(rows, column))
        ? Optional.empty()
        : Optional.of(
            new InsertBatch(
                new Insert(
                    List.of(
                        new Insert.Branch(destination, new Query.ValueRows(rows, Position.NONE)))),
                counts));
  }

  /** VALUES would convert a BIGINT beside a DOUBLE before the table does, and could round it. */
  private static boolean hasOneKind(List<List<Expr>> rows, int column) {
    return rows.stream()
            .flatMap(
                row ->
                    column < row.size()
                            && row.get(column) instanceof Expr.Constant constant
                            && constant.type() != SimpleType.VOID
                        ? Stream.of(
                            constant.type().isIntegral()
                                ? DataType.Kind.BIGINT
                                : constant.type().kind())
                        : Stream.empty())
            .distinct()
            .count()
        <= 1;
  }
}
