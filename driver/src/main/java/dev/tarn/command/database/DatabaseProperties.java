package dev.tarn.command.database;

import dev.tarn.api.Catalog;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.storage.Warehouse;
import dev.tarn.storage.listing.PathPolicy;
import dev.tarn.store.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The properties of a database, some of which stand for its clauses. */
final class DatabaseProperties {
  private static final Set<String> RESERVED = Set.of("location", "owner");

  private DatabaseProperties() {}

  static DatabaseDefinition change(
      DatabaseDefinition database, Map<String, String> set, List<String> unset) {
    Stream.concat(set.keySet().stream(), unset.stream())
        .filter(RESERVED::contains)
        .findFirst()
        .ifPresent(
            key -> {
              throw Condition.UNSUPPORTED_FEATURE.error(
                  "The database property "
                      + Quoting.name(key)
                      + " is reserved. Use the LOCATION clause for a location; the owner is whoever"
                      + " made it.");
            });
    Map<String, String> properties = new LinkedHashMap<>(database.properties());
    properties.put(Catalog.COMMENT, database.comment());
    properties.putAll(set);
    unset.forEach(properties::remove);
    String comment = Objects.requireNonNullElse(properties.remove(Catalog.COMMENT), "");
    return database.withComment(comment).withProperties(properties);
  }

  /** Resolves a LOCATION, against the warehouse if it is relative. */
  static Location location(String text, PathPolicy paths, Warehouse warehouse) {
    if (text.isBlank()) {
      throw Condition.INVALID_EMPTY_LOCATION.error(
          "The location of a database cannot be empty. Name a folder.");
    }
    return paths.resolve(text, warehouse.root());
  }
}
