/** What Java programs see of Tarn: the catalog, its tables, columns and types, and its errors. */
@NullMarked
package dev.tarn.api;

import org.jspecify.annotations.NullMarked;
