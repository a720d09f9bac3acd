package dev.tarn.format.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.api.ArrayType;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.format.binary.SparkMetadata;
import java.util.HashMap;
import java.util.Map;

/** The schema in JSON that Spark keeps in a footer. Only it tells of intervals and comments. */
final class RowMetadata {
  static final String KEY = "org.apache.spark.sql.parquet.row.metadata";

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private RowMetadata() {}

  /** Adds to a file's own types what the JSON says. Like Spark, it passes over malformed JSON. */
  static StructType refine(StructType stored, String json) {
    try {
      return (StructType) refine(stored, new ObjectMapper().readTree(json));
    } catch (JsonProcessingException e) {
      return stored;
    }
  }

  private static DataType refine(DataType stored, JsonNode noted) {
    if (stored instanceof ArrayType array) {
      return new ArrayType(refine(array.elementType(), noted.path("elementType")));
    } else if (stored instanceof MapType map) {
      return new MapType(
          refine(map.keyType(), noted.path("keyType")),
          refine(map.valueType(), noted.path("valueType")));
    } else if (stored instanceof StructType struct) {
      Map<String, JsonNode> notes = new HashMap<>();
      noted.path("fields").forEach(field -> notes.put(field.path("name").asText(), field));
      return new StructType(
          struct.fields().stream()
              .map(
                  field ->
                      refineField(field, notes.getOrDefault(field.name(), NODES.missingNode())))
              .toList());
    }
    return SparkMetadata.refine(stored, noted.textValue());
  }

  private static StructField refineField(StructField field, JsonNode noted) {
    return new StructField(
        field.name(),
        refine(field.dataType(), noted.path("type")),
        true,
        noted.path("metadata").path("comment").textValue(),
        null);
  }

  static JsonNode toJson(DataType type) {
    if (type instanceof ArrayType array) {
      return nested("array")
          .put("containsNull", true)
          .set("elementType", toJson(array.elementType()));
    } else if (type instanceof MapType map) {
      return nested("map")
          .put("valueContainsNull", true)
          .<ObjectNode>set("keyType", toJson(map.keyType()))
          .set("valueType", toJson(map.valueType()));
    } else if (type instanceof StructType struct) {
      ArrayNode fields = NODES.arrayNode();
      for (StructField field : struct.fields()) {
        fields
            .addObject()
            .put("name", field.name())
            .put("nullable", true)
            .<ObjectNode>set("type", toJson(field.dataType()))
            .putObject("metadata");
      }
      return nested("struct").set("fields", fields);
    }
    return NODES.textNode(
        switch (type.kind()) {
          case TINYINT -> "byte";
          case SMALLINT -> "short";
          case INT -> "integer";
          case BIGINT -> "long";
          default -> type.simpleString();
        });
  }

  private static ObjectNode nested(String kind) {
    return NODES.objectNode().put("type", kind);
  }
}
