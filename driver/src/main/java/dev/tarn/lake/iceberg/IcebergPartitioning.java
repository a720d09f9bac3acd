package dev.tarn.lake.iceberg;

import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.SimpleType;
import dev.tarn.catalog.PartitionTransform;
import dev.tarn.lake.LogPartition;
import dev.tarn.table.Placement;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** One partition spec over one schema. */
final class IcebergPartitioning {
  private static final Pattern SIZED = Pattern.compile("(\\w+)\\[(\\d+)]");

  private final PartitionSpec spec;
  private final Schema schema;
  private final List<Field> fields;

  /**
   * A partition field.
   *
   * @param path empty if the schema lacks the source column
   * @param transform takes and gives Tarn's values; null if Tarn cannot apply it
   */
  record Field(
      PartitionField source,
      List<String> path,
      DataType type,
      @Nullable UnaryOperator<@Nullable Object> transform) {
    boolean isOn(String column) {
      return path.size() == 1 && path.get(0).equals(column);
    }

    boolean isIdentity() {
      return source.transform().isIdentity();
    }
  }

  IcebergPartitioning(PartitionSpec spec, Schema schema) {
    this.spec = spec;
    this.schema = schema;
    fields = spec.fields().stream().map(this::field).toList();
  }

  static PartitionSpec specOf(List<PartitionTransform> partitioning, Schema schema) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    for (PartitionTransform field : partitioning) {
      String column = String.join(".", field.column());
      switch (field.function()) {
        case PartitionTransform.IDENTITY -> spec.identity(column);
        case PartitionTransform.BUCKET -> spec.bucket(column, field.size());
        case "truncate" -> spec.truncate(column, field.size());
        case "year", "years" -> spec.year(column);
        case "month", "months" -> spec.month(column);
        case "day", "days", "date" -> spec.day(column);
        case "hour", "hours", "date_hour" -> spec.hour(column);
        default ->
            throw Condition.UNSUPPORTED_PARTITION_TRANSFORM.error(
                "Iceberg has no partition transform "
                    + field.sql()
                    + ". Use bucket, truncate, years, months, days or hours.");
      }
    }
    return spec.build();
  }

  List<Field> fields() {
    return fields;
  }

  /** Returns the place of the field that has a column's own value, or -1. */
  int identityOf(String column) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (field.isIdentity() && field.isOn(column) && field.transform != null) {
        return i;
      }
    }
    return -1;
  }

  List<PartitionTransform> described() {
    return fields.stream()
        .filter(field -> !field.source.transform().isVoid() && !field.path.isEmpty())
        .map(
            field -> {
              String name = field.source.transform().toString();
              Matcher sized = SIZED.matcher(name);
              return sized.matches()
                  ? new PartitionTransform(
                      sized.group(1), field.path, Integer.parseInt(sized.group(2)))
                  : new PartitionTransform(field.isIdentity() ? name : name + "s", field.path, 0);
            })
        .toList();
  }

  List<Placement.Key> keys() {
    return fields.stream().map(this::key).toList();
  }

  LogPartition read(StructLike stored) {
    return new LogPartition(
        spec.specId(),
        IntStream.range(0, fields.size())
            .<@Nullable Object>mapToObj(
                i -> IcebergValues.toTarn(stored.get(i, Object.class), fields.get(i).type))
            .toList());
  }

  StructLike stored(LogPartition partition) {
    PartitionData data = new PartitionData(spec.partitionType());
    IntStream.range(0, fields.size())
        .forEach(i -> data.set(i, IcebergValues.toIceberg(partition.values().get(i))));
    return data;
  }

  private Placement.Key key(Field field) {
    UnaryOperator<@Nullable Object> transform = field.transform;
    if (field.source.transform().isVoid() || transform == null) {
      return new Placement.Key(schema.columns().get(0).name(), SimpleType.INT, value -> null);
    } else if (field.isIdentity() && field.path.size() == 1) {
      return new Placement.Key(field.path.get(0), field.type, null);
    }
    List<Integer> positions = new ArrayList<>();
    Types.NestedField parent = schema.asStruct().field(field.path.get(0));
    for (String name : field.path.subList(1, field.path.size())) {
      Types.StructType struct = parent.type().asStructType();
      parent = struct.field(name);
      positions.add(struct.fields().indexOf(parent));
    }
    return new Placement.Key(
        field.path.get(0),
        field.type,
        column -> {
          Object value = column;
          for (int position : positions) {
            value = value == null ? null : Values.list(value).get(position);
          }
          return transform.apply(value);
        });
  }

  @SuppressWarnings("unchecked")
  private Field field(PartitionField field) {
    Type source = schema.findType(field.sourceId());
    List<String> path = new ArrayList<>();
    Map<Integer, Integer> parents = TypeUtil.indexParents(schema.asStruct());
    for (Integer id = source == null ? null : field.sourceId(); id != null; id = parents.get(id)) {
      path.add(0, schema.findField(id).name());
    }
    if (source == null || field.transform() instanceof UnknownTransform) {
      return new Field(field, path, SimpleType.BIGINT, null);
    }
    DataType type = IcebergSchema.type(field.transform().getResultType(source));
    if (!IcebergValues.isExact(source)) {
      return new Field(field, path, type, null);
    }
    Function<Object, Object> bound = ((Transform<Object, Object>) field.transform()).bind(source);
    return new Field(
        field,
        path,
        type,
        value ->
            value == null
                ? null
                : IcebergValues.toTarn(bound.apply(IcebergValues.toIceberg(value)), type));
  }
}
