package dev.tarn.expression;

import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/** A Spark type in a Calcite plan. Calcite passes it along, and never derives or converts it. */
public final class SparkType extends RelDataTypeImpl {
  private final DataType dataType;

  public SparkType(DataType dataType) {
    this.dataType = dataType;
    computeDigest();
  }

  public static DataType typeOf(RexNode node) {
    return unwrap(node.getType());
  }

  public static DataType unwrap(RelDataType type) {
    return ((SparkType) type).dataType;
  }

  @Override
  public boolean isNullable() {
    return true;
  }

  @Override
  public SqlTypeName getSqlTypeName() {
    return dataType == SimpleType.BOOLEAN ? SqlTypeName.BOOLEAN : SqlTypeName.OTHER;
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    // Calcite interns types by this text, across the JVM, and has a BOOLEAN and a DATE of its own.
    text.append(withDetail ? "SPARK " : "").append(dataType.sql());
  }
}
