package dev.tarn.engine.duckdb.bridge;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/**
 * The memory behind DuckDB's vectors. The driver's own accessors take a lock and make objects for
 * each value, which costs more than decoding a file does.
 */
enum DriverFields {
  READABLE_DATA(DuckDBReadableVector.class, "data"),
  WRITABLE_DATA(DuckDBWritableVector.class, "data"),
  WRITABLE_VALIDITY(DuckDBWritableVector.class, "validity");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Field field;

  DriverFields(Class<?> owner, String name) {
    try {
      field = owner.getDeclaredField(name);
      field.setAccessible(true);
    } catch (NoSuchFieldException e) {
      throw new LinkageError("The class path has another version of DuckDB than Tarn needs", e);
    }
  }

  ByteBuffer of(Object vector) {
    try {
      return (ByteBuffer) field.get(vector);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
