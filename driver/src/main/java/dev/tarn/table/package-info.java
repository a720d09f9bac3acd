/** Joins the catalog, the folders and the formats into the sets of files that queries read. */
@NullMarked
package dev.tarn.table;

import org.jspecify.annotations.NullMarked;
