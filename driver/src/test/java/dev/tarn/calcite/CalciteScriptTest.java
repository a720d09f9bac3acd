package dev.tarn.calcite;

import dev.tarn.api.Quoting;
import dev.tarn.testing.Deployment;
import dev.tarn.testing.script.ScriptSuite;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts of the catalog's main promises, through Calcite's own driver and planner. */
class CalciteScriptTest {
  /** Paths, temporary views, structs and names that differ by case are not Calcite's SQL. */
  private static final Pattern ONLY_SPARKS =
      Pattern.compile("parquet\\.`|named_struct|parts\\.b|FROM passing|id, ID");

  @ParameterizedTest
  @ValueSource(strings = {"managed_external", "add_columns_rules", "add_columns_providers"})
  void passes(String script, @TempDir Path folder) throws Exception {
    ScriptSuite.run(
        "conformance/catalog/" + script + ".slt",
        folder,
        List.of("calcite-gaps.txt"),
        (warehouse, otherFolders) ->
            new Deployment() {
              @Override
              public String url() {
                return "jdbc:calcite:lex=JAVA;parserFactory=%s;schemaFactory=%s;schema=tarn;schema.warehouse=%s"
                    .formatted(
                        TarnParserFactory.class.getName(),
                        TarnSchemaFactory.class.getName(),
                        warehouse);
              }

              @Override
              public String adapt(String sql) {
                if (!ONLY_SPARKS.matcher(sql).find() || sql.startsWith("CREATE")) {
                  return sql;
                }
                return sql.startsWith("SELECT")
                    ? "SELECT * FROM TABLE(spark_sql('" + sql.replace("'", "''") + "'))"
                    : "EXECUTE IMMEDIATE " + Quoting.string(sql);
              }

              @Override
              public void close() {}
            });
  }
}
