package dev.tarn.parser.statement;

import java.util.List;
import java.util.Map;

/** ALTER VIEW SET TBLPROPERTIES or UNSET TBLPROPERTIES. */
public record AlterViewProperties(List<String> name, Map<String, String> set, List<String> unset)
    implements Statement {

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
