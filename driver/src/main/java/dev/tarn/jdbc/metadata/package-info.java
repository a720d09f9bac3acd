/** {@link java.sql.DatabaseMetaData} over a backend's listings. */
@NullMarked
package dev.tarn.jdbc.metadata;

import org.jspecify.annotations.NullMarked;
