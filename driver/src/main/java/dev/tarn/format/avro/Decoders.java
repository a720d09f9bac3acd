package dev.tarn.format.avro;

import static java.util.Objects.requireNonNull;

import dev.tarn.api.ArrayType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.format.binary.ExactConversion;
import dev.tarn.format.binary.FileCalendar;
import dev.tarn.format.binary.StoredNames;
import dev.tarn.setting.Settings;
import dev.tarn.store.Location;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Builds the decoders that read one file's values as values of the table's types. */
record Decoders(Location file, FileCalendar calendar, Settings settings) {
  /** Decodes one value. */
  @FunctionalInterface
  interface ValueDecoder {
    @Nullable Object read(Block in) throws IOException;
  }

  /** Returns a field's default, which is NULL if it has none. */
  static @Nullable Object defaultValue(Schema.Field field, DataType type) {
    if (!field.hasDefaultValue()) {
      return null;
    }
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      new GenericDatumWriter<>(field.schema())
          .write(
              GenericData.get().getDefaultValue(field),
              EncoderFactory.get().directBinaryEncoder(bytes, null));
      return new Decoders(Location.local(field.name()), FileCalendar.GREGORIAN, Settings.DEFAULTS)
          .of(field.schema(), Optional.empty(), type, Quoting.name(field.name()))
          .read(new Block(ByteBuffer.wrap(bytes.toByteArray())));
    } catch (IOException | RuntimeException e) {
      throw Condition.INVALID_OPTIONS.error(
          "The default of the Avro field %s is not a value of type %s. Correct the schema."
              .formatted(Quoting.name(field.name()), type.sql()),
          e);
    }
  }

  /**
   * Returns a decoder of values written with the schema {@code stored}.
   *
   * @param declared the same place in the table's Avro schema, which has the defaults and aliases
   */
  ValueDecoder of(Schema stored, Optional<Schema> declared, DataType wanted, String path) {
    Schema.Type type = stored.getType();
    Optional<Schema> table = declared.flatMap(AvroTypes::widestBranch);
    if (type == Schema.Type.NULL) {
      return in -> null;
    } else if (type == Schema.Type.UNION) {
      return union(stored, table, wanted, path);
    } else if (type == Schema.Type.RECORD && wanted instanceof StructType struct) {
      return record(stored, table, struct, path);
    } else if (type == Schema.Type.ARRAY && wanted instanceof ArrayType array) {
      return array(
          of(
              stored.getElementType(),
              table.filter(schema -> schema.getType() == type).map(Schema::getElementType),
              array.elementType(),
              path));
    } else if (type == Schema.Type.MAP
        && wanted instanceof MapType map
        && map.keyType() == SimpleType.STRING) {
      return map(
          of(
              stored.getValueType(),
              table.filter(schema -> schema.getType() == type).map(Schema::getValueType),
              map.valueType(),
              path));
    } else if (type == Schema.Type.ARRAY
        && "map".equals(stored.getProp(LogicalType.LOGICAL_TYPE_PROP))
        && wanted instanceof MapType map) {
      return pairs(stored.getElementType(), map, path);
    }
    return AvroTypes.isFlat(stored)
        ? flat(stored, wanted, path)
        : mismatch(type.getName(), wanted, path);
  }

  private ValueDecoder flat(Schema stored, DataType wanted, String path) {
    DataType type = AvroTypes.toSpark(stored);
    FlatDecoder decoder = FlatDecoder.of(stored, type, calendar);
    ExactConversion conversion = new ExactConversion(path, type, wanted);
    if (conversion.keepsValue()) {
      return decoder::read;
    }
    return conversion.isPossible()
        ? in -> conversion.apply(decoder.read(in), file)
        : mismatch(type.sql(), wanted, path);
  }

  /** The failure waits for a value, because a union's branch may never be used. */
  private ValueDecoder mismatch(String storedType, DataType wanted, String path) {
    return in -> {
      throw ExactConversion.mismatch(file, path, storedType, wanted);
    };
  }

  private ValueDecoder union(Schema stored, Optional<Schema> table, DataType wanted, String path) {
    List<Schema> members =
        AvroTypes.widestBranch(stored).isEmpty() ? AvroTypes.branches(stored) : List.of();
    List<ValueDecoder> branches = new ArrayList<>();
    for (Schema branch : stored.getTypes()) {
      int member = members.indexOf(branch);
      branches.add(
          member >= 0 && wanted instanceof StructType struct
              ? member(branch, AvroTypes.memberNames(stored).get(member), struct, path)
              : of(branch, table, wanted, path));
    }
    return in -> branches.get(in.values().readInt()).read(in);
  }

  private ValueDecoder member(Schema branch, String name, StructType wanted, String path) {
    OptionalInt target = new StoredNames(wanted.names(), settings).find(name);
    if (target.isEmpty()) {
      return mismatch("union with a " + name, wanted, path);
    }
    ValueDecoder decoder =
        of(branch, Optional.empty(), wanted.children().get(target.getAsInt()), path);
    return in -> {
      @Nullable Object[] fields = new Object[wanted.fields().size()];
      fields[target.getAsInt()] = decoder.read(in);
      return Arrays.asList(fields);
    };
  }

  private ValueDecoder record(
      Schema stored, Optional<Schema> table, StructType wanted, String path) {
    RecordPlan plan = RecordPlan.of(stored, table, wanted.names(), file, settings);
    List<DataType> types = wanted.children();
    @Nullable Object[] defaults = new Object[types.size()];
    plan.absent()
        .forEach(target -> defaults[target] = plan.defaultValue(target, types.get(target)));
    List<Schema.Field> fields = stored.getFields();
    int[] targets = plan.targets();
    ValueDecoder[] decoders = new ValueDecoder[targets.length];
    for (Schema.Field field : fields) {
      int target = targets[field.pos()];
      if (target != RecordPlan.UNWANTED) {
        decoders[field.pos()] =
            of(
                field.schema(),
                plan.declaredSchema(target),
                types.get(target),
                path + "." + Quoting.name(field.name()));
      }
    }
    return in -> {
      @Nullable Object[] values = defaults.clone();
      for (int i = 0; i < targets.length; i++) {
        if (targets[i] == RecordPlan.UNWANTED) {
          in.skip(fields.get(i).schema());
        } else {
          values[targets[i]] = decoders[i].read(in);
        }
      }
      return Arrays.asList(values);
    };
  }

  /** Iceberg writes a map whose keys are not strings as an array of pairs. */
  private ValueDecoder pairs(Schema pair, MapType wanted, String path) {
    ValueDecoder pairs =
        array(
            record(
                pair,
                Optional.empty(),
                StructType.of(
                    new StructField("key", wanted.keyType()),
                    new StructField("value", wanted.valueType())),
                path));
    return in -> {
      MapValue map = new MapValue(new ArrayList<>(), new ArrayList<>());
      for (Object item : Values.list(requireNonNull(pairs.read(in)))) {
        List<@Nullable Object> entry = Values.list(requireNonNull(item));
        map.keys().add(requireNonNull(entry.get(0)));
        map.values().add(entry.get(1));
      }
      return map;
    };
  }

  private static ValueDecoder array(ValueDecoder element) {
    return in -> {
      List<@Nullable Object> items = new ArrayList<>();
      for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
        for (int i = 0; i < count; i++) {
          items.add(element.read(in));
        }
      }
      return items;
    };
  }

  private static ValueDecoder map(ValueDecoder value) {
    return in -> {
      List<Object> keys = new ArrayList<>();
      List<@Nullable Object> values = new ArrayList<>();
      for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
        for (int i = 0; i < count; i++) {
          keys.add(in.readString());
          values.add(value.read(in));
        }
      }
      return new MapValue(keys, values);
    };
  }
}
