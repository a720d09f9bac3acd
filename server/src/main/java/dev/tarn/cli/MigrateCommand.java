package dev.tarn.cli;

import dev.tarn.jdbc.connection.EmbeddedEngine;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tarn migrate}. */
@Command(
    name = "migrate",
    description =
        "Moves the catalog between the warehouse's folder and the database at tarn.metastore.url.")
final class MigrateCommand implements Callable<Integer> {
  /** A place for the catalog. */
  enum Target {
    POSTGRESQL,
    WAREHOUSE
  }

  @Spec
  @SuppressWarnings("NullAway.Init")
  private CommandSpec spec;

  @Mixin private WarehouseOptions warehouse = new WarehouseOptions();

  @Option(
      names = "--to",
      required = true,
      paramLabel = "postgresql|warehouse",
      description = "Where the catalog goes.")
  private Target target = Target.POSTGRESQL;

  @Override
  public Integer call() {
    boolean shared = target == Target.POSTGRESQL;
    EmbeddedEngine.factory().migrate(warehouse.existingFolder(), warehouse.settings(), shared);
    spec.commandLine()
        .getOut()
        .println(
            shared
                ? "The catalog is in PostgreSQL. Connect with tarn.metastore.url."
                : "The catalog is in the warehouse's folder. Connect without tarn.metastore.url.");
    return 0;
  }
}
