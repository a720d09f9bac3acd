package dev.tarn.catalog.metastore;

import dev.tarn.api.DataType;
import dev.tarn.api.IdentityColumnSpec;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.Json;
import dev.tarn.catalog.OldRowsDefault;
import java.util.Objects;

/** The stored form of columns. */
final class ColumnJson {
  private ColumnJson() {}

  static Json write(ColumnDefinition column) {
    ColumnDefinition.Stored stored = Objects.requireNonNull(column.stored());
    return TypeJson.writeField(column.field())
        .put("id", stored.id())
        .put("storedName", stored.name())
        .put("position", stored.position())
        .put("elementIds", stored.elementIds())
        .put("default", column.currentDefault())
        .put(
            "oldRowsDefault",
            column.oldRowsDefault(),
            old ->
                new Json()
                    .put("sql", old.sql())
                    .put("type", TypeJson.write(old.type()))
                    .put("value", ValueJson.write(old.value())))
        .put("generatedAs", column.generationExpression())
        .put(
            "identity",
            column.identity(),
            identity ->
                new Json()
                    .put("start", identity.start())
                    .put("step", identity.step())
                    .put("allowsExplicitValues", identity.allowExplicitInsert()));
  }

  static ColumnDefinition read(Json json) {
    return new ColumnDefinition(
        TypeJson.readField(json),
        new ColumnDefinition.Stored(
            json.integer("id"),
            json.string("storedName"),
            json.integer("position"),
            json.map("elementIds", Json::integer)),
        json.optionalString("default"),
        json.optional("oldRowsDefault", ColumnJson::readOldRowsDefault),
        json.optionalString("generatedAs"),
        json.optional(
            "identity",
            identity ->
                new IdentityColumnSpec(
                    identity.number("start"),
                    identity.number("step"),
                    identity.flag("allowsExplicitValues"))));
  }

  private static OldRowsDefault readOldRowsDefault(Json json) {
    DataType type = TypeJson.read(json.object("type"));
    return new OldRowsDefault(
        json.string("sql"), type, ValueJson.read(json.get("value", Object.class), type));
  }
}
