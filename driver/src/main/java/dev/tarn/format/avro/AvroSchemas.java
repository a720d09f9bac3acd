package dev.tarn.format.avro;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the text of an Avro schema that a table is declared with. */
public final class AvroSchemas {
  private AvroSchemas() {}

  /**
   * A column that a schema declares.
   *
   * @param defaultValue the value of rows in files that lack the column
   */
  public record Column(StructField field, @Nullable Object defaultValue) {}

  /** Returns the fields of a record schema, each with its documentation as its comment. */
  public static List<Column> columns(String schemaText) {
    Schema record = parse(schemaText);
    List<Column> columns = new ArrayList<>();
    for (Schema.Field field : record.getFields()) {
      DataType type = AvroTypes.toSpark(field.schema());
      columns.add(
          new Column(
              new StructField(field.name(), type, true, field.doc(), null),
              Decoders.defaultValue(field, type)));
    }
    return columns;
  }

  static Schema parse(String text) {
    Schema schema;
    try {
      schema = new Schema.Parser().parse(text);
    } catch (RuntimeException e) {
      // The parser meets some malformed schemas with the JDK's own exceptions.
      String reason =
          e.getCause() == null
              ? Objects.toString(e.getMessage(), "a part is missing")
              : "it is not JSON";
      throw Condition.INVALID_OPTIONS.error(
          "The Avro schema is not valid: " + reason + ". Correct it.", e);
    }
    if (schema.getType() != Schema.Type.RECORD) {
      throw Condition.INVALID_OPTIONS.error(
          "A table's Avro schema must be a record, not " + schema.getType().getName() + ".");
    }
    return schema;
  }
}
