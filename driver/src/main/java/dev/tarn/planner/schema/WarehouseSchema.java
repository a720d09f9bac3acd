package dev.tarn.planner.schema;

import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import dev.tarn.catalog.DatabaseDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.storage.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;

/**
 * A warehouse: a sub-schema for each database, and the tables of one of them as its own. The
 * planner, JDBC's listings and Calcite all find tables here.
 */
public final class WarehouseSchema extends DatabaseSchema {
  private final Lookup<Schema> databases;
  private final SchemaAccess access;

  public WarehouseSchema(Warehouse warehouse, Supplier<String> ownDatabase, SchemaAccess access) {
    super(warehouse, ownDatabase, access);
    this.access = access;
    databases =
        new CatalogLookup<>(
            name ->
                warehouse
                    .database(name)
                    .map(found -> new DatabaseSchema(warehouse, found::name, access)),
            () -> warehouse.databases().stream().map(DatabaseDefinition::name).toList());
  }

  @Override
  public Lookup<Schema> subSchemas() {
    return databases;
  }

  @Override
  protected Multimap<String, Function> getFunctionMultimap() {
    return ImmutableMultimap.of(SparkSqlMacro.NAME, new SparkSqlMacro(access));
  }

  public SchemaAccess access() {
    return access;
  }

  public Set<String> databaseNames() {
    return databases.getNames(LikePattern.any());
  }

  public Optional<TableDefinition> table(String database, String name) {
    return database(database)
        .map(schema -> (CatalogTable) schema.tables().get(name))
        .map(CatalogTable::registered);
  }

  public Set<String> tableNames(String database) {
    return database(database)
        .map(schema -> schema.tables().getNames(LikePattern.any()))
        .orElse(Set.of());
  }

  public List<TableDefinition> definitions(String database) {
    return database(database).map(DatabaseSchema::allDefinitions).orElse(List.of());
  }

  private Optional<DatabaseSchema> database(String name) {
    return Optional.ofNullable((DatabaseSchema) databases.get(name));
  }
}
