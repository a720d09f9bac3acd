package dev.tarn.session;

import dev.tarn.spi.Execution;
import dev.tarn.spi.Maintenance;
import dev.tarn.workspace.Workspace;
import java.util.function.Consumer;

/** The reports, each of which is an execution of its own. */
record WarehouseReports(Workspace workspace) implements Maintenance {
  @Override
  public void dump(Consumer<String> sql) {
    workspace.commands(new Execution()).dump(sql);
  }

  @Override
  public void check(Consumer<String> problems) {
    workspace.commands(new Execution()).check(problems);
  }
}
