package dev.tarn.lake.delta;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.lake.LibraryErrors;
import dev.tarn.store.Location;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The features of Delta's protocol that Tarn implements, and those that a table needs. */
final class DeltaFeatures {
  static final String ROW_TRACKING = "rowTracking";
  static final String CLUSTERING = "clustering";

  private static final int FEATURE_READER = 3;
  private static final int FEATURE_WRITER = 7;

  /** Those of types count only until a column has the type, which is then refused. */
  private static final Set<String> READ =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "geospatial",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantShredding",
          "variantShredding-preview",
          "variantType",
          "variantType-preview");

  private static final Set<String> WRITTEN =
      Sets.union(
          READ,
          Set.of(
              "allowColumnDefaults",
              "appendOnly",
              "changeDataFeed",
              "checkConstraints",
              "checkpointProtection",
              CLUSTERING,
              "collations",
              "collations-preview",
              "domainMetadata",
              "generatedColumns",
              "identityColumns",
              "inCommitTimestamp",
              "invariants",
              "materializePartitionColumns",
              ROW_TRACKING));

  private DeltaFeatures() {}

  static boolean isWritten(String feature) {
    return WRITTEN.contains(feature);
  }

  static void requireReadable(Protocol protocol, Location table) {
    require("read", table, protocol.getReaderFeatures(), READ);
  }

  static void requireWritable(Protocol protocol, Location table) {
    if (protocol.getMinWriterVersion() > FEATURE_WRITER) {
      throw LibraryErrors.refusal(
          "write",
          table,
          "needs writer version " + protocol.getMinWriterVersion() + " of Delta Lake's protocol.");
    }
    require("write", table, protocol.getWriterFeatures(), WRITTEN);
  }

  /**
   * Returns a protocol with what the metadata uses and the properties ask for. It never goes down.
   */
  static Protocol needed(
      Protocol current, Metadata metadata, Map<String, String> properties, boolean hasDefaults) {
    Set<TableFeature> asked =
        properties.keySet().stream()
            .filter(key -> key.startsWith(DeltaProperties.FEATURE))
            .map(
                key ->
                    TableFeatures.getTableFeature(key.substring(DeltaProperties.FEATURE.length())))
            .collect(Collectors.toCollection(HashSet::new));
    if (hasDefaults) {
      asked.add(TableFeatures.ALLOW_COLUMN_DEFAULTS_W_FEATURE);
    }
    int reader = version(properties, DeltaProperties.READER, FEATURE_READER);
    int writer = version(properties, DeltaProperties.WRITER, FEATURE_WRITER);
    Protocol least =
        writer > current.getMinWriterVersion() && writer < FEATURE_WRITER && reader < FEATURE_READER
            ? current.merge(new Protocol(writer < 5 ? 1 : reader, writer))
            : current;
    return TableFeatures.autoUpgradeProtocolBasedOnMetadata(metadata, asked, least)
        .map(upgrade -> upgrade._1)
        .orElse(least);
  }

  private static int version(Map<String, String> properties, String key, int highest) {
    Integer version = Ints.tryParse(properties.getOrDefault(key, "1"));
    if (version == null || version < 1 || version > highest) {
      throw Condition.INVALID_OPERATION.error(
          "The table property "
              + Quoting.string(key)
              + " must be a number from 1 to "
              + highest
              + ".");
    }
    return version;
  }

  private static void require(
      String action, Location table, Set<String> features, Set<String> implemented) {
    Set<String> missing = new TreeSet<>(Sets.difference(features, implemented));
    if (!missing.isEmpty()) {
      throw LibraryErrors.refusal(
          action, table, "uses the Delta Lake feature " + String.join(" and ", missing) + ".");
    }
  }
}
