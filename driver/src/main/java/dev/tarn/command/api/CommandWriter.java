package dev.tarn.command.api;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.SaveMode;
import dev.tarn.api.TableWriter;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.catalog.StorageDefinition;
import dev.tarn.catalog.TableDefinition;
import dev.tarn.command.StorageClauses;
import dev.tarn.format.registry.Formats;
import dev.tarn.parser.SqlText;
import dev.tarn.parser.ast.Query;
import dev.tarn.parser.statement.CreateTable;
import dev.tarn.parser.statement.Destination;
import dev.tarn.parser.statement.Insert;
import dev.tarn.parser.statement.QueryStatement;
import dev.tarn.parser.statement.StorageClause;
import dev.tarn.parser.statement.builder.StatementParser;
import dev.tarn.setting.Settings;
import dev.tarn.setting.Substitution;
import dev.tarn.spi.Execution;
import dev.tarn.storage.commit.CreateMode;
import dev.tarn.table.TableFormats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Saves a query by CREATE TABLE AS, REPLACE TABLE AS or INSERT BY NAME. */
record CommandWriter(
    CommandCatalog catalog,
    String sql,
    @Nullable String provider,
    Map<String, String> options,
    SaveMode saveMode,
    List<String> partitioning)
    implements TableWriter {
  @Override
  public TableWriter format(String newProvider) {
    return new CommandWriter(
        catalog, sql, requireNonNull(newProvider), options, saveMode, partitioning);
  }

  @Override
  public TableWriter option(String key, String value) {
    Map<String, String> changed = new LinkedHashMap<>(options);
    changed.keySet().removeIf(key::equalsIgnoreCase);
    changed.put(key, requireNonNull(value));
    return new CommandWriter(catalog, sql, provider, changed, saveMode, partitioning);
  }

  @Override
  public TableWriter mode(SaveMode mode) {
    return new CommandWriter(catalog, sql, provider, options, requireNonNull(mode), partitioning);
  }

  @Override
  public TableWriter mode(String mode) {
    return mode(
        switch (mode.toLowerCase(Locale.ROOT)) {
          case "error", "errorifexists", "default" -> SaveMode.ERROR_IF_EXISTS;
          case "append" -> SaveMode.APPEND;
          case "overwrite" -> SaveMode.OVERWRITE;
          case "ignore" -> SaveMode.IGNORE;
          default ->
              throw Condition.INVALID_SAVE_MODE.error(
                  Quoting.string(mode)
                      + " is not a save mode. Use error, append, overwrite or ignore.");
        });
  }

  @Override
  public TableWriter partitionBy(String... columns) {
    return new CommandWriter(catalog, sql, provider, options, saveMode, List.of(columns));
  }

  @Override
  public long saveAsTable(String name) {
    Settings settings = catalog.settings();
    List<String> target = catalog.qualified(name);
    if (!(StatementParser.parse(SqlText.parse(Substitution.apply(sql, settings), settings))
        instanceof QueryStatement query)) {
      throw Condition.INVALID_OPERATION.error(
          "A writer saves the rows of a query, and this is another kind of statement.");
    }
    TableDefinition existing = catalog.table(target).orElse(null);
    if (existing != null && saveMode == SaveMode.APPEND) {
      difference(existing)
          .ifPresent(
              difference -> {
                throw Condition.INVALID_OPERATION.error(
                    "The writer and the table "
                        + existing.name().quoted()
                        + " differ in their "
                        + difference
                        + ". To append, give the table's own, or none.");
              });
      return insert(target, query.query(), false);
    } else if (existing != null
        && saveMode == SaveMode.OVERWRITE
        && rewritesInPlace(existing, query.query())) {
      return insert(target, query.query(), true);
    }
    CreateMode mode =
        switch (saveMode) {
          case ERROR_IF_EXISTS, APPEND -> CreateMode.CREATE;
          case OVERWRITE -> CreateMode.CREATE_OR_REPLACE;
          case IGNORE -> CreateMode.IF_NOT_EXISTS;
        };
    return catalog.run(
        new CreateTable(
            target,
            mode,
            false,
            List.of(),
            partitioning,
            null,
            new StorageClause(provider, options, null, null),
            Map.of(),
            query.query()));
  }

  private long insert(List<String> table, Query query, boolean overwrite) {
    Map<String, String> insertOptions =
        overwrite ? Map.of("partitionOverwriteMode", "static") : Map.of();
    return catalog.run(
        new Insert(
            List.of(
                new Insert.Branch(
                    new Destination.IntoTable(
                        table,
                        overwrite,
                        Map.of(),
                        List.of(),
                        false,
                        List.of(),
                        true,
                        insertOptions),
                    query))));
  }

  /**
   * Replacing an external table leaves its files, so one that would come out the same is
   * overwritten.
   */
  private boolean rewritesInPlace(TableDefinition table, Query query) {
    return options.keySet().stream().anyMatch("path"::equalsIgnoreCase)
        && difference(table).isEmpty()
        && partitioning.size() == table.partitioning().size()
        && !(table.isHive() && table.isPartitioned())
        && Set.copyOf(catalog.columns(query).erased().fields())
            .equals(Set.copyOf(table.schema().erased().fields()));
  }

  /** Names what the writer asks for that the table does not have. */
  private Optional<String> difference(TableDefinition table) {
    StorageDefinition storage = table.requireStorage();
    Settings settings = catalog.settings();
    StorageClauses.Resolved wanted =
        StorageClauses.resolve(
            new StorageClause(
                Objects.requireNonNullElse(provider, storage.provider()), options, null, null),
            settings);
    Map<String, String> stored =
        TableFormats.context(storage, table.properties(), settings, new Execution()).options();
    List<String> partitionColumns =
        table.partitioning().stream().map(PartitionTransform::label).toList();

    if (!Formats.shortName(wanted.provider())
            .orElse(wanted.provider())
            .equalsIgnoreCase(Formats.shortName(storage.provider()).orElse(storage.provider()))
        || (wanted.hive() == null) == table.isHive()
        || (options.keySet().stream().anyMatch("fileFormat"::equalsIgnoreCase)
            && !Objects.equals(wanted.hive(), storage.hive()))) {
      return Optional.of("format");
    } else if (wanted.location() != null
        && !catalog.location(table.name(), wanted.location()).equals(storage.location())) {
      return Optional.of("path");
    } else if (!wanted.options().entrySet().stream()
        .allMatch(option -> option.getValue().equals(stored.get(option.getKey())))) {
      return Optional.of("options");
    } else if (!partitioning.isEmpty()
        && (partitioning.size() != partitionColumns.size()
            || !IntStream.range(0, partitioning.size())
                .allMatch(i -> settings.sameName(partitioning.get(i), partitionColumns.get(i))))) {
      return Optional.of("partitioning");
    }
    return Optional.empty();
  }
}
