package dev.tarn.testing.script;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import scala.Tuple2;

/** A local Apache Spark with Hive support, whose metastore is in memory. */
final class Spark implements AutoCloseable {
  private final SparkSession root;
  private SparkSession session;

  /** A statement that Spark rejected. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    Failure(Throwable cause) {
      super(String.valueOf(cause.getMessage()), cause);
    }

    /** Identifies the innermost error that has a lasting name, or returns the empty string. */
    String conditionAndState() {
      String found = "";
      for (Throwable cause = getCause(); cause != null; cause = cause.getCause()) {
        if (cause instanceof SparkThrowable named
            && named.getCondition() != null
            && named.getSqlState() != null
            && !named.getCondition().matches("_LEGACY.*|INTERNAL.*")) {
          found = " " + named.getCondition().split("\\.")[0] + " " + named.getSqlState();
        }
      }
      return found;
    }
  }

  Spark(Path scratch, Path warehouse) {
    System.setProperty("derby.system.home", scratch.toString());
    root =
        SparkSession.builder()
            .master("local[1]")
            .enableHiveSupport()
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.datetime.java8API.enabled", true)
            .config("spark.sql.warehouse.dir", warehouse.toString())
            .config("spark.hadoop.hive.exec.scratchdir", scratch.resolve("hive").toString())
            .config("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict")
            .config(
                "spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:memory:m;create=true")
            .getOrCreate();
    reconnect();
  }

  void reconnect() {
    session = root.newSession();
    SparkSession.setActiveSession(session);
  }

  QueryAnswer run(String sql) throws Failure {
    try {
      Dataset<Row> result = session.sql(sql);
      List<DataType> types =
          Stream.of(result.schema().fields()).map(StructField::dataType).toList();
      List<List<String>> rows = new ArrayList<>();
      for (Row row : result.collectAsList()) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
          values.add(render(row.get(i), types.get(i)));
        }
        rows.add(values);
      }
      return new QueryAnswer(
          List.of(result.columns()), types.stream().map(Spark::typeName).toList(), rows);
    } catch (Exception | AssertionError e) {
      throw new Failure(e);
    }
  }

  private static String typeName(DataType type) {
    return type instanceof DecimalType
        ? type.simpleString()
        : QueryAnswer.typeWord(type.simpleString());
  }

  private static String render(Object value, DataType type) {
    if (value == null
        || value instanceof Double
        || value instanceof Float
        || value instanceof byte[]) {
      return QueryAnswer.render(value);
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return QueryAnswer.render(
        HiveResult.toHiveString(
            new Tuple2<>(value, type),
            false,
            HiveResult.getTimeFormatters(),
            HiveResult.getBinaryFormatter()));
  }

  /** Leaves the metastore empty for the next script. */
  void dropEverything() {
    reconnect();
    for (Row database : session.sql("SHOW DATABASES").collectAsList()) {
      if (!database.getString(0).equals("default")) {
        session.sql("DROP DATABASE `" + database.getString(0) + "` CASCADE");
      }
    }
    for (String kind : List.of("VIEW", "TABLE")) {
      for (Row relation : session.sql("SHOW " + kind + "S").collectAsList()) {
        session.sql("DROP " + kind + " `" + relation.getString(1) + "`");
      }
    }
    root.sharedState().globalTempViewManager().clear();
  }

  @Override
  public void close() {
    root.stop();
  }
}
