package dev.tarn.command.inspect;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.StructType;
import dev.tarn.command.Report;
import dev.tarn.function.Declaration;
import dev.tarn.function.registry.Functions;
import dev.tarn.parser.statement.DescribeFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Shows how a built-in function is called, and what it does. */
public record DescribeFunctionCommand(DescribeFunction statement) implements Report {
  @Override
  public StructType header() {
    return Report.strings("function_desc");
  }

  @Override
  public List<List<@Nullable Object>> rows() {
    String name = statement.name().toLowerCase(Locale.ROOT);
    Declaration function =
        Functions.find(name)
            .orElseThrow(
                () ->
                    Condition.UNRESOLVED_ROUTINE.error(
                        "There is no function "
                            + Quoting.name(name)
                            + ". SHOW FUNCTIONS lists them."));
    String parameters = function.signature().text().substring(function.signature().name().length());
    List<String> lines =
        new ArrayList<>(
            List.of(
                "Function: " + name,
                "Usage: " + name + parameters + " - " + function.description()));
    if (statement.extended()) {
      lines.add(
          "Extended Usage: In the group "
              + function.family().name().toLowerCase(Locale.ROOT)
              + ", under the names "
              + String.join(", ", function.names())
              + ".");
    }
    return lines.stream().map(Report::row).toList();
  }
}
