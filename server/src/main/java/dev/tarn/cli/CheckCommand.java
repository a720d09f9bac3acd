package dev.tarn.cli;

import dev.tarn.spi.Maintenance;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code tarn check}. */
@Command(
    name = "check",
    description = "Reports missing locations, unregistered partitions and leftovers.")
final class CheckCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private WarehouseOptions warehouse = new WarehouseOptions();

  @Override
  public Integer call() throws SQLException {
    List<String> problems = new ArrayList<>();
    try (Connection connection = warehouse.openExisting()) {
      connection.unwrap(Maintenance.class).check(problems::add);
    }
    PrintWriter out = spec.commandLine().getOut();
    problems.forEach(out::println);
    out.println(problems.isEmpty() ? "No problems found." : problems.size() + " problem(s) found.");
    return problems.isEmpty() ? 0 : 1;
  }
}
