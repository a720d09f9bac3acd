/**
 * Keeps the catalog in a SQL database. Only {@code SqliteFile} knows which one; all other SQL is
 * standard. Stored JSON is written key by key, so that renaming a Java field cannot change it.
 */
@NullMarked
package dev.tarn.catalog.metastore;

import org.jspecify.annotations.NullMarked;
