package dev.tarn.catalog;

import dev.tarn.store.Location;
import java.util.Locale;
import java.util.Map;

/**
 * A database.
 *
 * @param location the folder in which new managed tables are made
 */
public record DatabaseDefinition(
    String name, Location location, String comment, String owner, Map<String, String> properties) {
  /** The database that every warehouse has. */
  public static final String DEFAULT = "default";

  public DatabaseDefinition {
    name = name.toLowerCase(Locale.ROOT);
    properties = OrderedMaps.copyOf(properties);
  }

  public DatabaseDefinition withLocation(Location newLocation) {
    return new DatabaseDefinition(name, newLocation, comment, owner, properties);
  }

  public DatabaseDefinition withComment(String newComment) {
    return new DatabaseDefinition(name, location, newComment, owner, properties);
  }

  public DatabaseDefinition withProperties(Map<String, String> newProperties) {
    return new DatabaseDefinition(name, location, comment, owner, newProperties);
  }
}
