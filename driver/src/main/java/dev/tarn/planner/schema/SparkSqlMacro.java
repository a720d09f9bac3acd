package dev.tarn.planner.schema;

import com.google.common.collect.ImmutableList;
import dev.tarn.api.StructType;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.interpreter.Bindables;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.schema.impl.ReflectiveFunctionBase;
import org.jspecify.annotations.Nullable;

/**
 * {@code TABLE(spark_sql('…'))}: the rows of a statement of Spark SQL, in one of Calcite's queries.
 */
public record SparkSqlMacro(SchemaAccess access) implements TableMacro {
  public static final String NAME = "spark_sql";

  @Override
  public List<FunctionParameter> getParameters() {
    return ReflectiveFunctionBase.builder().add(String.class, "sql").build();
  }

  @Override
  public TranslatableTable apply(List<? extends @Nullable Object> arguments) {
    String sql = String.valueOf(arguments.get(0));
    return new Rows(access, sql, access.describe(sql));
  }

  private static final class Rows extends AbstractTable
      implements TranslatableTable, ScannableTable {
    private final SchemaAccess access;
    private final String sql;
    private final StructType columns;

    Rows(SchemaAccess access, String sql, StructType columns) {
      this.access = access;
      this.sql = sql;
      this.columns = columns;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      return CalciteForms.rowType(columns, types);
    }

    /** Calcite tells scans apart by their names, which for a macro lack the arguments. */
    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
      RelOptTable named =
          RelOptTableImpl.create(null, table.getRowType(), this, ImmutableList.of(NAME, sql));
      return Bindables.BindableTableScan.create(context.getCluster(), named);
    }

    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext root) {
      return CalciteForms.rows(() -> access.open(sql), columns.fields());
    }
  }
}
