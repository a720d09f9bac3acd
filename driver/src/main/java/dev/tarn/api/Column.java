package dev.tarn.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table. It has at most one of a default value, a generation expression and an
 * identity. Make one with a {@code create} method or a {@link Builder}.
 *
 * @param name the column's name
 * @param dataType the column's type; the struct fields of a column read from a table carry their
 *     ids in their metadata
 * @param nullable whether the column may be NULL
 * @param comment the column's comment, if it has one
 * @param defaultValue what the column gets when a write gives it no value, if anything
 * @param generationExpression the SQL that computes the column from the others, if any does
 * @param identityColumnSpec how the column numbers its rows, if it does
 * @param metadataInJSON a JSON object of further facts, if there are any
 * @param id the column's identity within its table, which survives a rename and is never reused;
 *     null for a column that does not come from a table
 */
public record Column(
    String name,
    DataType dataType,
    boolean nullable,
    @Nullable String comment,
    @Nullable ColumnDefaultValue defaultValue,
    @Nullable String generationExpression,
    @Nullable IdentityColumnSpec identityColumnSpec,
    @Nullable String metadataInJSON,
    @Nullable String id) {
  /** Checks that the column gets its values in at most one way. */
  public Column {
    Objects.requireNonNull(name, "name");
    Objects.requireNonNull(dataType, "dataType");
    String subject = "The column " + Quoting.name(name) + " cannot have both ";
    if (defaultValue != null && generationExpression != null) {
      throw Condition.GENERATED_COLUMN_WITH_DEFAULT_VALUE.error(
          subject + "a default value and a generation expression. Keep one.");
    } else if (defaultValue != null && identityColumnSpec != null) {
      throw Condition.IDENTITY_COLUMN_WITH_DEFAULT_VALUE.error(
          subject + "a default value and an identity. Keep one.");
    } else if (generationExpression != null && identityColumnSpec != null) {
      throw Condition.INVALID_OPERATION.error(
          subject + "a generation expression and an identity. Keep one.");
    }
  }

  /** Returns a nullable column. */
  public static Column create(String name, DataType dataType) {
    return create(name, dataType, true);
  }

  /** Returns a column that may or may not be NULL. */
  public static Column create(String name, DataType dataType, boolean nullable) {
    return create(name, dataType, nullable, null, null);
  }

  /** Returns a column with a comment and metadata, either of which may be null. */
  public static Column create(
      String name,
      DataType dataType,
      boolean nullable,
      @Nullable String comment,
      @Nullable String metadataInJSON) {
    return new Column(name, dataType, nullable, comment, null, null, null, metadataInJSON, null);
  }

  /** Returns a column with a default value. */
  public static Column create(
      String name,
      DataType dataType,
      boolean nullable,
      @Nullable String comment,
      @Nullable ColumnDefaultValue defaultValue,
      @Nullable String metadataInJSON) {
    return new Column(
        name, dataType, nullable, comment, defaultValue, null, null, metadataInJSON, null);
  }

  /** Returns a column that a SQL expression computes from the others when a row is written. */
  public static Column create(
      String name,
      DataType dataType,
      boolean nullable,
      @Nullable String comment,
      @Nullable String generationExpression,
      @Nullable String metadataInJSON) {
    return new Column(
        name, dataType, nullable, comment, null, generationExpression, null, metadataInJSON, null);
  }

  /** Returns an identity column. */
  public static Column create(
      String name,
      DataType dataType,
      boolean nullable,
      @Nullable String comment,
      @Nullable IdentityColumnSpec identityColumnSpec,
      @Nullable String metadataInJSON) {
    return new Column(
        name, dataType, nullable, comment, null, null, identityColumnSpec, metadataInJSON, null);
  }

  /** Returns a builder that starts from a nullable column with nothing else set. */
  public static Builder builderFor(String name, DataType dataType) {
    return builderFrom(create(name, dataType));
  }

  /** Returns a builder that starts from everything in a column, its id included. */
  public static Builder builderFrom(Column column) {
    return new Builder(column);
  }

  /** Gathers the parts of a column. Passing null to a method removes that part. */
  public static final class Builder {
    private String name;
    private DataType dataType;
    private boolean nullable;
    private @Nullable String comment;
    private @Nullable ColumnDefaultValue defaultValue;
    private @Nullable String generationExpression;
    private @Nullable IdentityColumnSpec identityColumnSpec;
    private @Nullable String metadataInJSON;
    private @Nullable String id;

    private Builder(Column column) {
      name = column.name;
      dataType = column.dataType;
      nullable = column.nullable;
      comment = column.comment;
      defaultValue = column.defaultValue;
      generationExpression = column.generationExpression;
      identityColumnSpec = column.identityColumnSpec;
      metadataInJSON = column.metadataInJSON;
      id = column.id;
    }

    /** Sets the name. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    /** Sets the type. */
    public Builder dataType(DataType dataType) {
      this.dataType = dataType;
      return this;
    }

    /** Sets whether the column may be NULL. */
    public Builder nullable(boolean nullable) {
      this.nullable = nullable;
      return this;
    }

    /** Sets the comment. */
    public Builder comment(@Nullable String comment) {
      this.comment = comment;
      return this;
    }

    /** Sets the default value. */
    public Builder defaultValue(@Nullable ColumnDefaultValue defaultValue) {
      this.defaultValue = defaultValue;
      return this;
    }

    /** Sets the SQL expression that computes the column. */
    public Builder generationExpression(@Nullable String generationExpression) {
      this.generationExpression = generationExpression;
      return this;
    }

    /** Sets how the column numbers its rows. */
    public Builder identityColumnSpec(@Nullable IdentityColumnSpec identityColumnSpec) {
      this.identityColumnSpec = identityColumnSpec;
      return this;
    }

    /** Sets the metadata, a JSON object. */
    public Builder metadataInJSON(@Nullable String metadataInJSON) {
      this.metadataInJSON = metadataInJSON;
      return this;
    }

    /** Sets the id that a change built on the column expects; null skips that check. */
    public Builder id(@Nullable String id) {
      this.id = id;
      return this;
    }

    /**
     * Returns the column.
     *
     * @throws TarnException if it has more than one of a default, an expression and an identity
     */
    public Column build() {
      return new Column(
          name,
          dataType,
          nullable,
          comment,
          defaultValue,
          generationExpression,
          identityColumnSpec,
          metadataInJSON,
          id);
    }
  }
}
