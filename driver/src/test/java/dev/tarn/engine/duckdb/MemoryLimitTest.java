package dev.tarn.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructType;
import dev.tarn.engine.Engine;
import dev.tarn.expression.Aggregation;
import dev.tarn.expression.ColumnRef;
import dev.tarn.planner.Plan;
import dev.tarn.planner.rel.GroupBy;
import dev.tarn.planner.rel.Range;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.spi.Execution;
import dev.tarn.value.RowCursor;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs an engine of its own, since the one behind JDBC is shared and its limit is fixed. */
class MemoryLimitTest {
  private static final long ROWS = 6_000_000;
  private static final ColumnRef ID = new ColumnRef("c1", SimpleType.BIGINT);
  private static final RelNode NUMBERS = new Range(ID, new Range.Bounds(0, ROWS, 1, 0));

  private final Engine engine =
      new DuckDbEngine(
          Settings.of(
              Map.of(
                  Setting.ENGINE_MEMORY_MEGABYTES.key(), "40", Setting.ENGINE_THREADS.key(), "1")));

  @AfterEach
  void stopEngine() {
    engine.close();
  }

  @Test
  void groupsThatExceedTheLimitSpill() {
    assertThat(
            aggregate(
                new GroupBy(NUMBERS, List.of(ID), List.of(), List.of(ID)),
                "count",
                SimpleType.BIGINT))
        .isEqualTo(ROWS);
  }

  @Test
  void valueThatExceedsTheLimitFailsOnlyItsStatement() {
    assertThatThrownBy(() -> aggregate(NUMBERS, "list", new ArrayType(SimpleType.BIGINT)))
        .hasMessageStartingWith("[LIMIT_EXCEEDED]")
        .hasMessageContaining(Setting.ENGINE_MEMORY_MEGABYTES.key());
    assertThat(aggregate(NUMBERS, "max", SimpleType.BIGINT)).isEqualTo(ROWS - 1);
  }

  private Object aggregate(RelNode rows, String function, DataType type) {
    Aggregation call = new Aggregation(function, type, List.of(ID), Aggregation.Modifiers.NONE);
    RelNode root = new GroupBy(rows, List.of(), List.of(call), List.of(new ColumnRef("c2", type)));
    try (RowCursor cursor =
        engine.query(
            new Plan(root, StructType.of(), Set.of(), List.of(), Set.of()), new Execution())) {
      assertThat(cursor.next()).isTrue();
      return cursor.get(0);
    }
  }
}
