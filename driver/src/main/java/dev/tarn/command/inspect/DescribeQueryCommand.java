package dev.tarn.command.inspect;

import dev.tarn.api.StructType;
import dev.tarn.command.Queries;
import dev.tarn.command.Report;
import dev.tarn.parser.statement.DescribeQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the columns of a query without running it. */
public record DescribeQueryCommand(DescribeQuery statement, Queries queries) implements Report {
  @Override
  public StructType header() {
    return DescribeTableCommand.HEADER;
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    return queries.resolver().plan(statement.query()).schema().fields().stream()
        .map(field -> DescribeTableCommand.row(field.withType(field.dataType().erased())))
        .toList();
  }
}
