package dev.tarn.command.write;

import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.planner.InsertTarget;
import dev.tarn.spi.GeneratedKeys;
import dev.tarn.storage.Warehouse;
import java.util.ArrayList;
import java.util.List;

/** A table's columns as the planner fills them, with the sources of their identity values. */
public final class TargetColumns implements AutoCloseable {
  private final List<InsertTarget.Slot> slots = new ArrayList<>();
  private final List<IdentityValues> identities = new ArrayList<>();

  public TargetColumns(Warehouse warehouse, TableDefinition table) {
    for (ColumnDefinition column : table.columns()) {
      IdentityColumnSpec spec = column.identity();
      InsertTarget.Identity identity = null;
      if (spec != null) {
        IdentityValues values = new IdentityValues(warehouse, table, column, spec);
        identities.add(values);
        identity = new InsertTarget.Identity(spec.allowExplicitInsert(), values);
      }
      slots.add(
          new InsertTarget.Slot(
              column.field(), column.currentDefault(), column.generationExpression(), identity));
    }
  }

  public List<InsertTarget.Slot> slots() {
    return slots;
  }

  /** Returns the identity values that the rows took, once it is closed. */
  public List<GeneratedKeys> keys() {
    return identities.stream().flatMap(values -> values.drawn().stream()).toList();
  }

  /** Gives back the identity values that were reserved and not used. */
  @Override
  public void close() {
    identities.forEach(IdentityValues::close);
  }
}
