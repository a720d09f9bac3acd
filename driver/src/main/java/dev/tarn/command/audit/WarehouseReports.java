package dev.tarn.command.audit;

import dev.tarn.command.CommandContext;
import dev.tarn.spi.Maintenance;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The reports, each made with a context of its own. */
public record WarehouseReports(Supplier<CommandContext> contexts) implements Maintenance {
  @Override
  public void dump(Consumer<String> sql) {
    new CatalogDump(contexts.get(), sql).write();
  }

  @Override
  public void check(Consumer<String> problems) {
    new WarehouseCheck(contexts.get(), problems).run();
  }
}
