package dev.tarn.planner;

import dev.tarn.api.ArrayType;
import dev.tarn.api.BoundedStringType;
import dev.tarn.api.Condition;
import dev.tarn.api.DataType;
import dev.tarn.api.MapType;
import dev.tarn.api.Quoting;
import dev.tarn.api.SimpleType;
import dev.tarn.api.StructField;
import dev.tarn.api.StructType;
import dev.tarn.api.TarnException;
import dev.tarn.expression.Literal;
import dev.tarn.expression.SparkSql;
import dev.tarn.expression.SparkType;
import dev.tarn.function.Casts;
import dev.tarn.function.OperationBuilder;
import dev.tarn.planner.resolve.CharPadding;
import dev.tarn.setting.Setting;
import dev.tarn.setting.Settings;
import dev.tarn.value.AssignmentPolicy;
import dev.tarn.value.Conversions;
import dev.tarn.value.MapValue;
import dev.tarn.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Converts a value for a table's column by Spark's rules, and checks the column's limits. */
final class StoreAssignment {
  private final String column;
  private final Settings settings;
  private final Fields fields;
  private final AssignmentPolicy policy;

  private interface Fitter {
    @Nullable Object fit(@Nullable Object value);
  }

  /** How the fields of a struct find their values. */
  enum Fields {
    BY_POSITION,
    BY_NAME,
    /** A field that the value lacks is NULL. */
    BY_NAME_IF_PRESENT
  }

  StoreAssignment(String column, Settings settings) {
    this(column, settings, Fields.BY_POSITION, AssignmentPolicy.ANSI);
  }

  /** Returns the assignment of a statement's own values, which alone follow the setting. */
  static StoreAssignment ofGivenValues(String column, Settings settings, Fields fields) {
    String policy = settings.get(Setting.STORE_ASSIGNMENT_POLICY).toUpperCase(Locale.ROOT);
    return new StoreAssignment(column, settings, fields, AssignmentPolicy.valueOf(policy));
  }

  private StoreAssignment(
      String column, Settings settings, Fields fields, AssignmentPolicy policy) {
    this.policy = policy;
    this.column = Quoting.name(column);
    this.settings = settings;
    this.fields = fields;
  }

  RexNode assign(RexNode value, DataType declared) {
    DataType source = SparkType.typeOf(value);
    Fitter fitter = fitter(source, declared);
    boolean hasLimits =
        declared.contains(
            part ->
                part instanceof BoundedStringType
                    || (part instanceof StructType struct
                        && !struct.fields().stream().allMatch(StructField::nullable)));
    if (!hasLimits && isPlainCast(source, declared.erased())) {
      return Casts.cast(value, declared, policy.mode(), settings.zone());
    }
    boolean usuallyFits = source == SimpleType.STRING && declared instanceof BoundedStringType;
    String template =
        !usuallyFits
            ? null
            : ((BoundedStringType) declared).padded()
                ? "CASE WHEN length($0) > $1 THEN $java ELSE rpad($0, $1, ' ') END"
                : "CASE WHEN length($0) > $1 THEN $java ELSE $0 END";
    List<RexNode> operands =
        usuallyFits
            ? List.of(value, Literal.of(((BoundedStringType) declared).length()))
            : List.of(value);
    return new OperationBuilder("store " + column, declared.erased(), operands)
        .sql(template)
        .spark(usuallyFits ? sparkTemplate((BoundedStringType) declared) : null)
        .java(arguments -> fitter.fit(arguments.get(0)));
  }

  private boolean isPlainCast(DataType source, DataType target) {
    if (policy == AssignmentPolicy.LEGACY && settings.usesSpark() && settings.ansi()) {
      // A cluster's CAST would follow ANSI mode.
      return source.equals(target)
          || source == SimpleType.VOID
          || (!target.isNested() && AssignmentPolicy.STRICT.accepts(source, target));
    }
    return source.equals(target)
        || !target.isNested()
        || (fields == Fields.BY_POSITION && Conversions.canCast(source, target, policy.mode()));
  }

  private String sparkTemplate(BoundedStringType type) {
    return "CASE WHEN length(rtrim($0)) > $1 THEN "
        + SparkSql.failure(tooLong(type))
        + (type.padded() ? " ELSE rpad($0, $1, ' ') END" : " ELSE substr($0, 1, $1) END");
  }

  RexNode requireNotNull(RexNode value) {
    return new OperationBuilder("not null " + column, SparkType.typeOf(value), List.of(value))
        .sql("CASE WHEN $0 IS NULL THEN $java ELSE $0 END")
        .spark("coalesce($0, " + SparkSql.failure(missing(column)) + ")")
        .acceptingNull()
        .java(arguments -> notNull(arguments.get(0), column));
  }

  private static Object notNull(@Nullable Object value, String what) {
    if (value == null) {
      throw missing(what);
    }
    return value;
  }

  private Fitter fitter(DataType source, DataType declared) {
    Function<Object, @Nullable Object> convert;
    if (source instanceof StructType from && declared instanceof StructType to) {
      convert = struct(from, to);
    } else if (source instanceof ArrayType from && declared instanceof ArrayType to) {
      Fitter element = fitter(from.elementType(), to.elementType());
      convert = value -> Values.list(value).stream().map(element::fit).toList();
    } else if (source instanceof MapType from && declared instanceof MapType to) {
      Fitter key = fitter(from.keyType(), to.keyType());
      Fitter entry = fitter(from.valueType(), to.valueType());
      convert = value -> Conversions.convertMap((MapValue) value, key::fit, entry::fit);
    } else if (policy.accepts(source, declared.erased())) {
      Conversions.Converter cast =
          Conversions.converter(source, declared.erased(), policy.mode(), settings.zone());
      convert =
          declared instanceof BoundedStringType limit
              ? value -> limit(String.valueOf(cast.apply(value)), limit)
              : cast::apply;
    } else {
      throw (policy == AssignmentPolicy.LEGACY
              ? Condition.DATATYPE_MISMATCH
              : Condition.INCOMPATIBLE_DATA_FOR_TABLE)
          .error(
              "A value of type %s cannot be stored as %s in %s. Add a CAST."
                  .formatted(source.sql(), declared.erased().sql(), column));
    }
    return value -> value == null ? null : convert.apply(value);
  }

  private Function<Object, @Nullable Object> struct(StructType from, StructType to) {
    int[] sources = IntStream.range(0, to.fields().size()).map(i -> source(from, to, i)).toArray();
    if (IntStream.of(sources).filter(index -> index >= 0).count() != from.fields().size()
        || (fields == Fields.BY_POSITION && from.fields().size() != to.fields().size())) {
      throw incompatible(
          column
              + " has a struct of "
              + to.fields().size()
              + " field(s), but the value has "
              + from.fields().size()
              + ".");
    }
    List<Function<List<@Nullable Object>, @Nullable Object>> readers = new ArrayList<>();
    for (StructField field : to.fields()) {
      int index = sources[readers.size()];
      Fitter fitter =
          index < 0 ? absent -> null : fitter(from.children().get(index), field.dataType());
      String what = "The field " + Quoting.name(field.name()) + " of " + column;
      readers.add(
          row -> {
            Object value = index < 0 ? null : row.get(index);
            return fitter.fit(field.nullable() ? value : notNull(value, what));
          });
    }
    return value -> readers.stream().map(field -> field.apply(Values.list(value))).toList();
  }

  /** Returns the index of the value's field that fills one of the column's, or -1. */
  private int source(StructType from, StructType to, int field) {
    String name = to.names().get(field);
    int index =
        fields == Fields.BY_POSITION
            ? field
            : IntStream.range(0, from.fields().size())
                .filter(i -> settings.sameName(from.names().get(i), name))
                .findFirst()
                .orElse(-1);
    if (index < 0 && fields == Fields.BY_NAME) {
      throw incompatible("The value for " + column + " has no field " + Quoting.name(name) + ".");
    }
    return index;
  }

  /** Spaces past the limit are cut, and anything else there is an error. */
  private String limit(String text, BoundedStringType type) {
    if (text.codePointCount(0, text.length()) <= type.length()) {
      return type.padded() ? CharPadding.pad(text, type.length()) : text;
    }
    int end = text.offsetByCodePoints(0, type.length());
    if (text.chars().skip(end).anyMatch(character -> character != ' ')) {
      throw tooLong(type);
    }
    return text.substring(0, end);
  }

  private TarnException tooLong(BoundedStringType type) {
    return Condition.EXCEED_LIMIT_LENGTH.error(
        "A value is longer than " + type.sql() + " allows in " + column + ".");
  }

  private static TarnException missing(String what) {
    return Condition.NOT_NULL_ASSERT_VIOLATION.error(
        what + " is NOT NULL, but a row has no value for it.");
  }

  private static TarnException incompatible(String detail) {
    return Condition.INCOMPATIBLE_DATA_FOR_TABLE.error(detail);
  }
}
