package dev.tarn.planner.resolve;

import dev.tarn.api.StructField;
import dev.tarn.expression.ColumnRef;
import dev.tarn.setting.Settings;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column that a query can name.
 *
 * @param field its name, with the declared type and the comment of the table column that it is
 * @param qualifier the names that may stand before it, such as a database and a table
 */
public record Attribute(
    ColumnRef ref, StructField field, List<String> qualifier, Exposure exposure) {
  /** How a column came by its name, and so where that name reaches. */
  public enum Exposure {
    NAMED,
    /** The name was made up from an expression. */
    LABELLED,
    /** One side's key in a join with USING, which only its qualified name reaches. */
    QUALIFIED_ONLY,
    /** Something about the row's file, which no star and no column name reaches. */
    FILE_FACT
  }

  public Attribute(ColumnRef ref, String name) {
    this(ref, new StructField(name, ref.dataType()), List.of(), Exposure.NAMED);
  }

  public String name() {
    return field.name();
  }

  List<String> qualifiedName() {
    return Stream.concat(qualifier.stream(), Stream.of(name())).toList();
  }

  public boolean isVisible() {
    return exposure != Exposure.QUALIFIED_ONLY && !isFileFact();
  }

  public boolean isFileFact() {
    return exposure == Exposure.FILE_FACT;
  }

  public Term term() {
    return new Term(ref, this::name, name(), this);
  }

  public Attribute with(ColumnRef newRef) {
    return new Attribute(
        newRef,
        newRef.dataType().equals(ref.dataType()) ? field : field.withType(newRef.dataType()),
        qualifier,
        exposure);
  }

  public Attribute renamed(String newName) {
    return new Attribute(ref, field.withName(newName), qualifier, Exposure.NAMED);
  }

  public Attribute qualified(List<String> newQualifier) {
    return new Attribute(ref, field, newQualifier, exposure);
  }

  public Attribute hidden() {
    return new Attribute(ref, field, qualifier, Exposure.QUALIFIED_ONLY);
  }

  public Attribute asFileFact() {
    return new Attribute(ref, field, qualifier, Exposure.FILE_FACT);
  }

  /** Returns whether a name or a star after this qualifier, which may be empty, can mean it. */
  boolean isReachedUnder(List<String> names, Settings settings) {
    return names.isEmpty() ? isVisible() : !isFileFact() && isUnder(names, settings);
  }

  /** Returns whether the qualifier ends with these names. */
  public boolean isUnder(List<String> names, Settings settings) {
    int offset = qualifier.size() - names.size();
    return offset >= 0
        && IntStream.range(0, names.size())
            .allMatch(i -> settings.sameName(qualifier.get(offset + i), names.get(i)));
  }
}
