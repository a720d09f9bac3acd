package dev.tarn.command.table;

import dev.tarn.api.Catalog;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.ColumnDefinition;
import dev.tarn.catalog.OldRowsDefault;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.format.avro.AvroSchemas;
import dev.tarn.format.registry.HiveStorage;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.Location;
import java.net.URL;
import java.util.List;
import java.util.Optional;

/** The Avro schema from which a Hive Avro table takes its columns, once. */
final class HiveAvroSchema {
  static final String LITERAL = "avro.schema.literal";
  static final String URL = "avro.schema.url";

  private HiveAvroSchema() {}

  /**
   * Returns the table with the text of its schema file stored, so that the file is not read again.
   */
  static TableDefinition capture(TableDefinition table, PathPolicy paths) {
    Optional<String> url = setting(table, URL);
    if (url.isEmpty() || setting(table, LITERAL).isPresent()) {
      return table;
    }
    Location file = paths.resolve(url.get());
    try {
      return TableProperties.with(
          table, Catalog.OPTION_PREFIX + LITERAL, paths.readText(url.get()));
    } catch (TarnException e) {
      throw Condition.INVALID_OPERATION.error(
          "The Avro schema "
              + file.uri()
              + " cannot be read. Check that "
              + Quoting.name(URL)
              + " names a UTF-8 file that exists.",
          e);
    }
  }

  /** Returns the schema's fields, whose defaults fill the rows of files that lack them. */
  static List<ColumnDefinition> columns(TableDefinition table) {
    return setting(table, LITERAL).map(AvroSchemas::columns).orElse(List.of()).stream()
        .map(HiveAvroSchema::column)
        .toList();
  }

  /** Refuses a change that names another schema, since the table's columns would not follow it. */
  static void checkUnchanged(TableDefinition before, TableDefinition after) {
    for (String key : List.of(LITERAL, URL)) {
      if (setting(after, key).isPresent() && !setting(after, key).equals(setting(before, key))) {
        throw Condition.INVALID_OPERATION.error(
            "The columns of "
                + before.name().quoted()
                + " were stored when it was created, and "
                + Quoting.name(key)
                + " does not change them. Use ADD COLUMNS, or create the table again.");
      }
    }
  }

  private static ColumnDefinition column(AvroSchemas.Column avro) {
    Object value = avro.defaultValue();
    return ColumnDefinition.of(avro.field())
        .withOldRowsDefault(
            value == null ? null : new OldRowsDefault(LITERAL, avro.field().dataType(), value));
  }

  private static Optional<String> setting(TableDefinition table, String key) {
    StorageDefinition storage = table.requireStorage();
    if (storage.hive() == null || !storage.hive().serde().equals(HiveStorage.AVRO.serde())) {
      return Optional.empty();
    }
    return Optional.ofNullable(table.properties().getOrDefault(key, storage.options().get(key)));
  }
}
