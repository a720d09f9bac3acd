package dev.tarn.cli;

import dev.tarn.api.Condition;
import dev.tarn.spi.Maintenance;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code tarn dump}. */
@Command(
    name = "dump",
    description = "Prints the catalog as SQL that recreates it over the same files.")
final class DumpCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private WarehouseOptions warehouse = new WarehouseOptions();

  @Override
  public Integer call() throws SQLException {
    PrintWriter out = spec.commandLine().getOut();
    try (Connection connection = warehouse.openExisting()) {
      connection.unwrap(Maintenance.class).dump(out::print);
    }
    if (out.checkError()) {
      throw Condition.STORAGE_FAILURE.error("The dump could not be written whole. Do not use it.");
    }
    return 0;
  }
}
