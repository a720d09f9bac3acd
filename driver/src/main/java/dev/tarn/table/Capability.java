package dev.tarn.table;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.catalog.TableDefinition;

/** What only some tables can do, and how a statement is refused on the others. */
public enum Capability {
  ADD_COLUMNS,
  /** Renaming, dropping, moving and widening columns. */
  RESHAPE_COLUMNS,
  DEFAULTS,
  SET_SERDE,
  SET_PARTITION_SERDE,
  LOAD_DATA,
  SHOW_AS_SERDE,
  /** Adding, dropping, renaming, moving and describing partitions. */
  MANAGE_PARTITIONS,
  /** Listing the partitions as rows of values. */
  SHOW_PARTITION_VALUES,
  REPAIR,
  STATISTICS,
  SET_OPTIONS,
  /** Skipping an overwrite if its partition exists. */
  OVERWRITE_IF_ABSENT,
  /**
   * Removing rows while their files stay, so that an external table may be emptied, and a query may
   * read what it overwrites.
   */
  KEEP_OLD_FILES;

  TarnException refusal(TableDefinition table) {
    String provider = table.requireStorage().provider();
    String described = "the " + provider + " table " + table.name().quoted();
    String onlyHive = " applies to Hive tables, and not to " + described + ". ";
    return switch (this) {
      case ADD_COLUMNS ->
          Condition.INVALID_OPERATION.error(
              "ALTER ADD COLUMNS does not support datasource table with type "
                  + provider
                  + ". You must drop and re-create the table for adding the new columns. Tables: "
                  + table.name().quoted()
                  + ".");
      case RESHAPE_COLUMNS ->
          Condition.UNSUPPORTED_FEATURE.error(
              "The columns of "
                  + described
                  + " cannot be renamed, dropped, moved or widened. Create the table again.");
      case DEFAULTS ->
          Condition.DEFAULT_UNSUPPORTED.error(
              "The columns of "
                  + described
                  + " cannot have defaults. Use CSV, JSON, Parquet, ORC or a Hive table.");
      case SET_SERDE ->
          Condition.UNSUPPORTED_FEATURE.error(
              "SET SERDE" + onlyHive + "Use SET SERDEPROPERTIES to change its options.");
      case SET_PARTITION_SERDE ->
          Condition.INVALID_OPERATION.error(
              "SET SERDEPROPERTIES for one partition" + onlyHive + "Set them for the whole table.");
      case LOAD_DATA ->
          Condition.INVALID_OPERATION.error(
              "LOAD DATA" + onlyHive + "Use INSERT with a query on the path.");
      case MANAGE_PARTITIONS, SHOW_PARTITION_VALUES ->
          Condition.INVALID_PARTITION_OPERATION.error(
              "The partitions of "
                  + described
                  + " are those that its rows fill. Use INSERT, DELETE or SELECT DISTINCT.");
      case REPAIR, STATISTICS, SET_OPTIONS ->
          Condition.NOT_SUPPORTED_COMMAND_FOR_V2_TABLE.error(
              "The log of "
                  + described
                  + " keeps its files, statistics and settings, so there is nothing for this statement to do. Change settings with SET TBLPROPERTIES.");
      case OVERWRITE_IF_ABSENT ->
          Condition.UNSUPPORTED_FEATURE.error(
              "IF NOT EXISTS does not apply to the partitions of " + described + ". Use MERGE.");
      case KEEP_OLD_FILES ->
          Condition.CANNOT_TRUNCATE_EXTERNAL_TABLE.error(
              "The files of the external table "
                  + table.name().quoted()
                  + " are not Tarn's to remove. Use INSERT OVERWRITE.");
      case SHOW_AS_SERDE ->
          Condition.UNSUPPORTED_SHOW_CREATE_TABLE.error(
              "SHOW CREATE TABLE AS SERDE" + onlyHive + "Leave out AS SERDE.");
    };
  }
}
