package dev.tarn.command.write;

import dev.tarn.api.Condition;
import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.spi.GeneratedKeys;
import dev.tarn.storage.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Hands out an identity column's values during one write. They are reserved in blocks, and the rest
 * is given back.
 */
final class IdentityValues implements LongSupplier, AutoCloseable {
  private static final int FIRST_BLOCK = 1 << 12;
  private static final int LARGEST_BLOCK = 1 << 22;

  private final Warehouse warehouse;
  private final TableDefinition table;
  private final ColumnDefinition column;
  private final IdentityColumnSpec spec;
  private int block = FIRST_BLOCK;
  private final List<GeneratedKeys> drawn = new ArrayList<>();
  private long start;
  private long next;
  private long end;

  IdentityValues(
      Warehouse warehouse,
      TableDefinition table,
      ColumnDefinition column,
      IdentityColumnSpec spec) {
    this.warehouse = warehouse;
    this.table = table;
    this.column = column;
    this.spec = spec;
  }

  @Override
  public synchronized long getAsLong() {
    if (next == end) {
      endRun();
      next = warehouse.reserveIdentityValues(table, column, block);
      start = next;
      end = next + block;
      block = Math.min(block * 4, LARGEST_BLOCK);
    }
    try {
      return Math.addExact(spec.start(), Math.multiplyExact(spec.step(), next++));
    } catch (ArithmeticException e) {
      throw Condition.ARITHMETIC_OVERFLOW.error(
          "The identity column "
              + Quoting.name(column.name())
              + " of "
              + table.name().quoted()
              + " has run out of values.",
          e);
    }
  }

  @Override
  public synchronized void close() {
    endRun();
    long reserved = end;
    end = next;
    if (next < reserved) {
      warehouse.returnIdentityValues(table, column, next, reserved);
    }
  }

  /** Returns the values that were handed out before it closed. */
  synchronized List<GeneratedKeys> drawn() {
    return drawn;
  }

  private void endRun() {
    if (start < next) {
      drawn.add(
          new GeneratedKeys(
              column.name(),
              table.columns().indexOf(column) + 1,
              column.type(),
              spec.start() + spec.step() * start,
              spec.step(),
              next - start));
    }
    start = next;
  }
}
