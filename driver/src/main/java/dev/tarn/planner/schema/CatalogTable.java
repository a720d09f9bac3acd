package dev.tarn.planner.schema;

import dev.tarn.api.StructField;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.catalog.TableName;
import dev.tarn.value.RowCursor;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A table or a view of the catalog. A plain Calcite connection reads its rows through Tarn. */
public final class CatalogTable extends AbstractTable implements ProjectableFilterableTable {
  private final TableDefinition definition;
  private final Reader reader;

  /** Reads some columns of a table or a view, with the types given. */
  public interface Reader {
    RowCursor read(TableName table, List<StructField> columns);
  }

  CatalogTable(TableDefinition definition, Reader reader) {
    this.definition = definition;
    this.reader = reader;
  }

  TableDefinition definition() {
    return definition;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return types.createTypeWithNullability(CalciteForms.type(definition.schema(), types), false);
  }

  @Override
  public Schema.TableType getJdbcTableType() {
    return definition.isView() ? Schema.TableType.VIEW : Schema.TableType.TABLE;
  }

  /** The filters follow Calcite's rules and not Spark's, so Calcite keeps them. */
  @Override
  public Enumerable<@Nullable Object[]> scan(
      DataContext root, List<RexNode> filters, int @Nullable [] projects) {
    List<StructField> all = definition.schema().fields();
    List<StructField> columns =
        projects == null ? all : IntStream.of(projects).mapToObj(all::get).toList();
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<@Nullable Object[]> enumerator() {
        return new CursorEnumerator(reader.read(definition.name(), columns), columns);
      }
    };
  }

  private record CursorEnumerator(RowCursor cursor, List<StructField> columns)
      implements Enumerator<@Nullable Object[]> {
    @Override
    public @Nullable Object[] current() {
      return IntStream.range(0, columns.size())
          .mapToObj(i -> CalciteForms.value(cursor.get(i), columns.get(i).dataType()))
          .toArray();
    }

    @Override
    public boolean moveNext() {
      return cursor.next();
    }

    @Override
    public void reset() {
      throw new UnsupportedOperationException("The rows are read once");
    }

    @Override
    public void close() {
      cursor.close();
    }
  }
}
