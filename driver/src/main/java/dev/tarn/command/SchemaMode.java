package dev.tarn.command;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.ViewDefinition;
import dev.tarn.setting.Settings;
import java.util.ArrayList;
import java.util.List;

/** What a view does when the columns of its query have changed since it was made. */
public enum SchemaMode {
  /** It keeps its columns, and fails unless the new types convert to them without loss. */
  BINDING,
  /** It keeps its columns, and casts the new types to them. */
  COMPENSATION,
  /** It keeps its columns' names, and takes the new types. */
  TYPE_EVOLUTION,
  /** It takes whatever columns the query now has. */
  EVOLUTION;

  public static SchemaMode of(String sql) {
    return valueOf(sql.replace(' ', '_'));
  }

  /** Returns the words that follow WITH SCHEMA. */
  public String sql() {
    return name().replace('_', ' ');
  }

  boolean followsQuery() {
    return this == TYPE_EVOLUTION || this == EVOLUTION;
  }

  /** Returns the columns that a view has, given those that its query now has. */
  StructType schema(
      TableDefinition table, ViewDefinition view, StructType query, Settings settings) {
    if (this == EVOLUTION) {
      return query;
    }
    List<StructField> fields = new ArrayList<>(table.schema().fields());
    for (int i = 0; i < fields.size(); i++) {
      StructField declared = fields.get(i);
      String source = view.queryColumnNames().get(i);
      // The planner reports a column that has gone.
      DataType now =
          query.fields().stream()
              .filter(field -> settings.sameName(field.name(), source))
              .findFirst()
              .orElse(declared)
              .dataType();
      if (this == TYPE_EVOLUTION) {
        fields.set(i, declared.withType(now));
      } else if (this == BINDING
          && declared.dataType() != SimpleType.STRING
          && Widening.widen(now.erased(), declared.dataType().erased()).isEmpty()) {
        throw Condition.CANNOT_UP_CAST_DATATYPE.error(
            "The column %s of the view %s is %s, but its query now gives %s. Create the view again."
                .formatted(
                    Quoting.name(declared.name()),
                    table.name().quoted(),
                    declared.dataType().sql(),
                    now.sql()));
      }
    }
    return new StructType(fields);
  }
}
